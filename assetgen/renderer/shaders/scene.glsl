// What every pass knows about the scene. blocks.py lists the uniforms.

#include <frame>
#include "effects/common/sky.glsl"

#ifdef COMPUTE
#define PIXEL (vec2(gl_GlobalInvocationID.xy) + 0.5)
#else
#define PIXEL gl_FragCoord.xy
#endif

vec3 eye() {
    return u_camera_pose[3].xyz;
}

// Through a place in the picture, from -1 to 1, to a metre's depth.
vec3 view_ray(vec2 screen) {
    return mat3(u_camera_pose) * vec3(screen * u_lens, -1.0);
}

vec3 in_sun_space(vec3 position) {
    return mat3(u_sun_view) * position;
}

float eye_depth_of(float depth) {
    return u_clip.x * u_clip.y / mix(u_clip.y, u_clip.x, depth);
}

// Weights that keep a blur from crossing the outline of a thing.
vec4 depths_alike(vec4 depths, float depth) {
    return max(1.0 - abs(depths - depth) * (12.0 / depth), 0.0);
}

vec3 srgb_to_linear(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

// Any 2x2 block of pixels has four evenly spaced values, so a filtered lookup can average it away.
float ordered_noise(vec2 pixel) {
    ivec2 odd = ivec2(pixel) & 1;
    return (float(2 * (odd.x ^ odd.y) + odd.y) + 0.5) / 4.0;
}

// Evenly spread over any small block of pixels, for dithering.
float pixel_noise(vec2 pixel) {
    return fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
}
