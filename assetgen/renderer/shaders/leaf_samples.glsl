// The samples that far_leaves.comp draws into, four to a pixel. Each is one word, with 15 bits of
// depth above 17 of colour, so that an atomic minimum is both the depth test and the write.

#include "scene.glsl"

// A sample without colour has only the depth of what was drawn before the leaves.
const uint COLOUR_BITS = 0x1FFFFu;
const vec3 COLOUR_STEPS = vec3(63.0, 63.0, 31.0);
const float DEPTH_STEPS = 32767.0;

// A step is a fixed share of the distance: 3 cm at 100 m.
uint packed_depth(float eye_depth) {
    float share = log2(eye_depth / u_clip.x) / log2(u_clip.y / u_clip.x);
    return uint(DEPTH_STEPS * clamp(share, 0.0, 1.0)) << 17;
}

// As the depth buffer holds it.
float unpacked_depth(uint word) {
    float eye_depth = u_clip.x * pow(u_clip.y / u_clip.x, (float(word >> 17) + 0.5) / DEPTH_STEPS);
    return (1.0 - u_clip.x / eye_depth) * u_clip.y / (u_clip.y - u_clip.x);
}

// `root` is the square root of a linear colour. A pixel's samples are dithered against each other.
uint packed_colour(vec3 root, float dither) {
    uvec3 steps = uvec3(min(root * COLOUR_STEPS + dither, COLOUR_STEPS));
    return max(steps.g << 11 | steps.r << 5 | steps.b, 1u);
}

vec3 unpacked_colour(uint word) {
    vec3 root = vec3(word >> 5 & 63u, word >> 11 & 63u, word & 31u) / COLOUR_STEPS;
    return root * root;
}
