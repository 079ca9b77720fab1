// Looks points up in the sun's shadow maps. shadows.py fits them.

#include "scene.glsl"

uniform sampler2DShadow u_shadow_map;

// The nearest cascade that holds a point with `rim` of it to spare, or else the last.
int cascade_of(vec3 sunward, float rim) {
    int chosen = 0;
#ifdef CASCADES
    for (int index = 0; index < MOST_CASCADES - 1; index++) {
        vec3 at = abs((sunward - u_cascade_centres[index].xyz) * u_cascade_scales[index].xyz);
        bool outside = max(max(at.x, at.y), at.z) > 1.0 - rim;
        if (chosen == index && outside && index + 1 < u_cascade_count) chosen++;
    }
#endif
    return chosen;
}

// From -1 to 1 inside the cascade.
vec3 in_cascade(vec3 sunward, int cascade) {
    return (sunward - u_cascade_centres[cascade].xyz) * u_cascade_scales[cascade].xyz;
}

float shadow_tap(vec3 at, vec4 place) {
    vec3 texel = vec3(place.xy + at.xy * place.zw, min(0.5 + 0.5 * at.z, 0.9999));
    return textureLod(u_shadow_map, texel, 0.0);
}

// 1 in full sun. `softness` is the penumbra's radius in texels; `normal` lifts the test off
// the surface by as much, so that it does not shadow itself.
float sun_visibility(vec3 position, vec3 normal, float softness) {
#ifdef NO_SHADOWS
    return 1.0;
#endif
#ifdef AMONG_PLANTS
    // Blades' shadows are fine, and hide the grain of a cheaper filter.
    const int TAPS = 3;
    softness *= 0.35;
#else
    const int TAPS = 8;
#endif
    float noise = pixel_noise(PIXEL);
    vec3 sunward = in_sun_space(position);
    // The dithered rim blends one cascade into the next.
    int cascade = cascade_of(sunward, 0.02 + 0.04 * noise);
    sunward += mat3(u_sun_view) * normal * (1.5 * softness * u_cascade_scales[cascade].w);
    vec3 at = in_cascade(sunward, cascade);
    float radius = softness * u_cascade_centres[cascade].w;
    if (max(abs(at.x), abs(at.y)) > 1.0 - 2.0 * radius) return 1.0;
    vec4 place = u_cascade_places[cascade];
    vec2 spoke = vec2(cos(6.2831853 * noise), sin(6.2831853 * noise)) * radius;
    const mat2 GOLDEN_ANGLE = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    float lit = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        lit += shadow_tap(at + vec3(spoke * sqrt((float(tap) + 0.5) / float(TAPS)), 0.0), place);
        spoke = GOLDEN_ANGLE * spoke;
    }
    return lit / float(TAPS);
}

// From one lookup, with a hard edge. It is taken a little sunward, so that a leaf does not
// shadow itself.
float sun_visibility(vec3 position) {
#ifdef NO_SHADOWS
    return 1.0;
#endif
    vec3 sunward = in_sun_space(position);
    int cascade = cascade_of(sunward, 0.02);
    sunward.z += 0.006 / u_cascade_scales[cascade].x;
    vec3 at = in_cascade(sunward, cascade);
    float lit = shadow_tap(at, u_cascade_places[cascade]);
    return max(abs(at.x), abs(at.y)) > 0.998 ? 1.0 : lit;
}
