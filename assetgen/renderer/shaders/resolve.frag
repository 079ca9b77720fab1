// The mean of a pixel's samples, with the backdrop in those that nothing was drawn in front of.

#include "backdrop.glsl"
#include "pass.glsl"

uniform sampler2DMS u_samples;

void main() {
    ivec2 pixel = ivec2(PIXEL);
    float limit = backdrop_depth(pixel), bare = 0.0;
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 4; index++) {
        if (texelFetch(u_sample_depths, pixel, index).r >= limit) bare++;
        else sum += texelFetch(u_samples, pixel, index).rgb;
    }
    if (bare > 0.0) sum += bare * backdrop_traced(v_screen);
    o_colour = vec4(sum / 4.0, 1.0);
}
