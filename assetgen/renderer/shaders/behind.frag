// What look_behind reads of the opaque scene: the colour and eye depth of each pixel's farthest sample.
// An average would put the rim of things in front into the refraction, and ring them with foam.

#include "scene.glsl"

uniform sampler2DMS u_samples;
uniform sampler2DMS u_sample_depths;

out vec4 o_colour;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int farthest = 0;
    float depth = 0.0;
    for (int index = 0; index < 4; index++) {
        float found = texelFetch(u_sample_depths, pixel, index).r;
        if (found > depth) farthest = index;
        depth = max(depth, found);
    }
    float eye_depth = u_clip.x * u_clip.y / mix(u_clip.y, u_clip.x, depth);
    o_colour = vec4(texelFetch(u_samples, pixel, farthest).rgb, eye_depth);
}
