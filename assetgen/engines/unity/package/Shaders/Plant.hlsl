// The shared maths, the scene's wind and interactors, and the way to and from glTF's conventions.
// glTFast mirrors X and flips V. The stages work as the GLB stores things, so both are undone.
#ifndef ASSETGEN_PLANT_INCLUDED
#define ASSETGEN_PLANT_INCLUDED

#define ASSETGEN_V_UP
#include "Prelude.hlsl"
#include "Maths.hlsl"
#include "Scene.hlsl"

struct Screen {
    float2 uv;
};

float3 AssetgenMirror(float3 v) { return float3(-v.x, v.y, v.z); }
float2 AssetgenFlip(float2 uv) { return float2(uv.x, 1.0 - uv.y); }

// The same transform in the other convention.
float4x4 AssetgenMirrorPose(float4x4 pose) {
    float4x4 mirror = float4x4(-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    return mul(mirror, mul(pose, mirror));
}

// SceneWind.cs sets these, already mirrored: the interactors, then their footprints.
Texture2D<float4> _AssetgenPushers;        // a column each: centre, radius; power, age over the recovery time
float4 _AssetgenCounts;                    // interactors, interactors and footprints, 1 if there is wind
float4 _AssetgenReach;                     // round them all: the lowest X and Z, then the highest

bool push_reaches(float3 root) {
    return all(root.xz >= _AssetgenReach.xy) && all(root.xz <= _AssetgenReach.zw);
}
int interactor_count() { return (int)_AssetgenCounts.x; }
float4 interactor_sphere(int i) { return _AssetgenPushers.Load(int3(i, 0, 0)); }
float2 AssetgenState(int i) { return _AssetgenPushers.Load(int3(i, 1, 0)).xy; }
float interactor_power(int i) { return AssetgenState(i).x; }

float4 trail_stamp(float3 root) {
    float4 stamp = 0.0;
    float lowest = 1.0;
    for (int i = interactor_count(); i < (int)_AssetgenCounts.y; i++) {
        float4 sphere = interactor_sphere(i);
        float2 state = AssetgenState(i);
        float rank = push_rank(root.xz, sphere.xyz, sphere.w, state.y, sphere.y - root.y);
        if (rank < lowest) {
            lowest = rank;
            stamp = push_stamp(root.xz, sphere.xyz, sphere.w, state.x, state.y);
        }
    }
    return stamp;
}
#endif
