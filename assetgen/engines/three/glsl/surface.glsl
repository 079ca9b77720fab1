// Each surface defines `Surface surface_here()`, whose result goes to three's lighting.

#include <assetgen/varyings>

struct Surface {
    vec4 colour;
    vec3 normal;
    float roughness;
};

// The shadow on the light that three is about to add, for surfaces that soften it themselves.
float light_visible = 1.0;

float hold_shadow(float visible) {
    light_visible = visible;
    return 1.0;
}

float take_shadow() {
    float visible = light_visible;
    light_visible = 1.0;
    return visible;
}
