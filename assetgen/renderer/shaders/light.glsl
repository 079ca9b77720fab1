// Sun, sky and soft shadows, in linear light.

#include "scene.glsl"

uniform sampler2DShadow u_shadow_map;

// The sky from above, and the sunlit ground from below.
vec3 ambient_light(vec3 normal) {
    return sky_ambient(SKY, normal);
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
    float radius = softness / float(textureSize(u_shadow_map, 0).x);
    vec3 lifted = position + normal * (1.5 * radius * u_shadow_size.x);
    vec3 at = in_shadow_map(lifted);
    if (any(greaterThan(abs(at.xy - 0.5), vec2(0.5 - radius)))) return 1.0;
    at.z = min(at.z, 0.9999);
    float turn = 6.2831853 * pixel_noise(gl_FragCoord.xy);
    vec2 spoke = vec2(cos(turn), sin(turn)) * radius;
    const mat2 GOLDEN_ANGLE = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    float lit = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 offset = spoke * sqrt((float(tap) + 0.5) / float(TAPS));
        lit += textureLod(u_shadow_map, at + vec3(offset, 0.0), 0.0);
        spoke = GOLDEN_ANGLE * spoke;
    }
    return lit / float(TAPS);
}

float shadow_lookup(vec3 at) {
#ifdef NO_SHADOWS
    return 1.0;
#endif
    float lit = textureLod(u_shadow_map, vec3(at.xy, min(at.z, 0.9999)), 0.0);
    return any(greaterThan(abs(at.xy - 0.5), vec2(0.5))) ? 1.0 : lit;
}

// From one lookup, with a hard edge, for what casts no shadow on itself.
float sun_visibility(vec3 position) {
    return shadow_lookup(in_shadow_map(position));
}

vec3 hazed(vec3 colour, vec3 position) {
    return sky_fogged(SKY, colour, eye(), position);
}

vec3 light_on_leaf(float sun, vec3 normal) {
    return (u_sunlight * sun + ambient_light(normal)) * 0.85;
}
