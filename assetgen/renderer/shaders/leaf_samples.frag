// As a compute shader, this fills the leaves' samples with the picture's depth. As a fragment
// shader, it draws the leaves that have since been put in front of that.

#include "leaf_samples.glsl"

#ifdef COMPUTE
layout(local_size_x = 16, local_size_y = 8) in;
layout(std430, binding = 0) writeonly buffer Samples { uvec4 pixels[]; };
uniform sampler2DMS u_sample_depths;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = ivec2(u_drawn_size);
    if (any(greaterThanEqual(pixel, size))) return;
    uvec4 words;
    for (int index = 0; index < 4; index++) {
        words[index] = packed_depth(eye_depth_of(texelFetch(u_sample_depths, pixel, index).r));
    }
    pixels[pixel.y * size.x + pixel.x] = words;
}

#else
uniform usamplerBuffer u_leaf_samples;
out vec4 o_colour;

void main() {
    uvec4 words = texelFetch(u_leaf_samples, int(gl_FragCoord.y) * int(u_drawn_size.x) + int(gl_FragCoord.x));
    int mask = 0;
    vec3 sum = vec3(0.0);
    uint nearest = ~0u, second = ~0u;
    for (int index = 0; index < 4; index++) {
        uint word = words[index];
        if ((word & COLOUR_BITS) != 0u) {
            mask |= 1 << index;
            sum += unpacked_colour(word);
            second = min(second, max(nearest, word));
            nearest = min(nearest, word);
        }
    }
    if (mask == 0) discard;
    // Running for each sample would take four times as long, so they share a middling depth.
    gl_SampleMask[0] = mask;
    gl_FragDepth = unpacked_depth(bitCount(mask) > 2 ? second : nearest);
    o_colour = vec4(sum / float(bitCount(mask)), 1.0);
}
#endif
