#include <assetgen/light/sky>

// The haze stands in for the fog that has this density. Any other fog is left to three.
struct AssetgenLight {
    AssetgenSky sky;
    float fog_density;
};
uniform AssetgenLight assetgenLight;
