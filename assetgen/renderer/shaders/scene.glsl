// What every pass knows about the scene. blocks.py lists the uniforms.

#include <frame>
#include "effects/common/sky.glsl"

vec3 eye() {
    return u_camera_pose[3].xyz;
}

vec3 in_shadow_map(vec3 position) {
    return (u_shadow_matrix * vec4(position, 1.0)).xyz * 0.5 + 0.5;
}

// Far enough sunward that a leaf does not shadow itself.
vec3 off_leaf(vec3 position) {
    return position + u_to_sun * (0.003 * u_shadow_size.x);
}

float haze_at(vec3 position) {
    return sky_fog(SKY, eye(), position);
}

vec3 srgb_to_linear(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

// Evenly spread over any small block of pixels, for dithering.
float pixel_noise(vec2 pixel) {
    return fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
}
