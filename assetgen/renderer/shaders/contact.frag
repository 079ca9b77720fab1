// Contact shading at half the picture's size, in three passes: DEPTH, the creases, and BLUR.

#include "ground.glsl"
#include "pass.glsl"

uniform sampler2D u_depths;  // from the eye, in metres
uniform sampler2D u_creases;

// Creases are sought this share of the picture's height away, but no further than so many metres.
const float REACH = 0.06, LONGEST_REACH = 1.6;
const int PAIRS = 4;

vec3 seen_at(ivec2 pixel, vec2 size) {
    float depth = texelFetch(u_depths, pixel, 0).r;
    return vec3(((vec2(pixel) + 0.5) / size * 2.0 - 1.0) * u_lens, -1.0) * depth;
}

// Two opposite neighbours on any plane rise and fall alike, so this needs no normals.
float crease(ivec2 pixel, vec2 size) {
    vec3 here = seen_at(pixel, size), to_eye = -normalize(here);
    float hidden = sky_fog(SKY, eye(), eye() + mat3(u_camera_pose) * here);
    float metres_high = -2.0 * u_lens.y * here.z, reach = min(REACH * metres_high, LONGEST_REACH);
    float radius = reach / metres_high * size.y;
    if (radius < 1.0 || -here.z > 0.5 * u_clip.y) return 0.0;
    // Each pixel of a 4x4 block has its own turn and radii, and the blur covers one whole block.
    int rank = (pixel.x & 3) * 4 + (pixel.y & 3);
    float turn = float(rank) * (3.14159265 / 16.0 / float(PAIRS)), sum = 0.0;
    vec2 spoke = vec2(cos(turn), sin(turn));
    for (int pair = 0; pair < PAIRS; pair++) {
        float share = (float((rank * 7 + pair * 4) & 15) + 1.0) / 16.0;
        ivec2 offset = ivec2(round(spoke * (1.0 + radius * share * sqrt(share))));
        offset = sign(offset) * min(abs(offset), min(pixel, ivec2(size) - 1 - pixel));
        spoke = mat2(0.7071068, 0.7071068, -0.7071068, 0.7071068) * spoke;
        vec3 one = seen_at(pixel + offset, size) - here, other = seen_at(pixel - offset, size) - here;
        vec2 rises = vec2(dot(one, to_eye), dot(other, to_eye));
        // At the picture's edge a neighbour may be the pixel itself, but for a GPU's rounding.
        vec2 sines = rises * inversesqrt(vec2(dot(one, one), dot(other, other)) + 1e-6 * reach * reach);
        // What stands far in front shades nothing, or it would wear a halo.
        float touches = 1.0 - smoothstep(1.2 * reach, 3.0 * reach, max(rises.x, rises.y));
        sum += max(sines.x + sines.y - 0.12, 0.0) * touches;
    }
    return sum / float(PAIRS) * (1.0 - hidden) * (1.0 - hidden) * min(radius - 1.0, 1.0);
}

void main() {
    vec2 uv = 0.5 + 0.5 * v_screen;
#if defined(DEPTH)
    o_colour = vec4(drawn_depth(uv));
#elif defined(BLUR)
    vec2 texel = 1.0 / vec2(textureSize(u_depths, 0));
    float depth = texelFetch(u_depths, ivec2(PIXEL), 0).r;
    vec2 total = vec2(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 at = uv + texel * (2.0 * vec2(corner & 1, corner >> 1) - 0.5);
        vec4 weights = depths_alike(textureGather(u_depths, at), depth);
        total += vec2(dot(weights, textureGather(u_creases, at)), dot(weights, vec4(1.0)));
    }
    o_colour = vec4(total.x / total.y);
#else
    o_colour = vec4(crease(ivec2(PIXEL), vec2(textureSize(u_depths, 0))));
#endif
}
