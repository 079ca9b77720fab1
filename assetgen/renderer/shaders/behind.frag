// What look_behind reads of the opaque scene: the colour and eye depth of each pixel's farthest sample.
// An average would put the rim of things in front into the refraction, and ring them with foam.

#include "backdrop.glsl"
#include "pass.glsl"

uniform sampler2DMS u_samples;

void main() {
    ivec2 pixel = ivec2(PIXEL);
    int farthest = 0;
    float depth = 0.0;
    for (int index = 0; index < 4; index++) {
        float found = texelFetch(u_sample_depths, pixel, index).r;
        if (found > depth) farthest = index;
        depth = max(depth, found);
    }
    o_colour = vec4(texelFetch(u_samples, pixel, farthest).rgb, eye_depth_of(depth));
#ifdef TRACED
    float limit = backdrop_depth(pixel);
    if (depth >= limit) o_colour = vec4(backdrop_traced(v_screen), eye_depth_of(limit));
#endif
}
