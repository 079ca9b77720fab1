// The hooks through which a surface reads the scene behind it.

#include <assetgen/push_hooks>

uniform sampler2D u_behind;
uniform sampler2D u_behind_depth;
uniform vec4 u_viewport;
uniform mat4 u_project;
uniform mat4 u_unproject;
uniform mat4 u_camera_pose;

// Where the scene is at a pixel, in view space.
vec3 behind_at(ivec2 pixel) {
    float depth = texelFetch(u_behind_depth, pixel, 0).r;
    vec2 screen = 2.0 * (vec2(pixel) + 0.5) / u_viewport.zw - 1.0;
#ifdef USE_REVERSED_DEPTH_BUFFER
    vec4 seen = u_unproject * vec4(screen, depth, 1.0);
#else
    vec4 seen = u_unproject * vec4(screen, 2.0 * depth - 1.0, 1.0);
#endif
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    if (!isOrthographic) return seen.xyz / seen.z * (1.0 - exp2(2.0 * depth / logDepthBufFC));
#endif
    return seen.xyz / seen.w;
}

ivec2 on_screen(vec2 pixel) {
    return ivec2(clamp(pixel, vec2(0.0), u_viewport.zw - 1.0));
}

float own_view_z() {
    return (viewMatrix * vec4(v_world, 1.0)).z;
}

// With MSAA, a surface is drawn in pixels whose centre something hides. Those look past it.
vec2 past_silhouette(vec2 pixel) {
    vec2 best = pixel;
    float farthest = behind_at(on_screen(pixel)).z;
    if (farthest < own_view_z()) return pixel;
    for (int tap = 0; tap < 9; tap++) {
        vec2 beside = pixel + vec2(tap % 3 - 1, tap / 3 - 1);
        float z = behind_at(on_screen(beside)).z;
        if (z < farthest) best = beside;
        farthest = min(farthest, z);
    }
    return best;
}

vec4 screen_point(Fragment f, vec3 position) {
    vec4 seen = viewMatrix * vec4(position, 1.0);
    vec4 clip = u_project * seen;
    return vec4(clip.xy, -seen.z, clip.w);
}

Behind look_behind(Fragment f, vec2 shift) {
#ifdef SHADOW_PASS
    return Behind(vec3(0.0), 0.0, f.position, 0.0);
#else
    ivec2 pixel = on_screen(f.screen.pixel + shift * u_viewport.zw);
    vec3 seen = behind_at(pixel);
    vec3 position = (u_camera_pose * vec4(seen, 1.0)).xyz;
    float depth = texelFetch(u_behind_depth, pixel, 0).r;
    float solid = float(depth > 0.0 && depth < 1.0);
    vec3 colour = texelFetch(u_behind, pixel, 0).rgb;
#ifdef ASSETGEN_HAZE
    // It was drawn without fog, and the surface adds only what lies before itself.
    if (assetgenLight.fog_density == fogDensity && solid > 0.0 && position != f.position) {
        colour = assetgen_sky_fogged(assetgenLight.sky, colour, f.position, position);
    }
#endif
    return Behind(colour, own_view_z() - seen.z, position, solid);
#endif
}
