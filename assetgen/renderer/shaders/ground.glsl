// Where the endless ground is, and the depth of a frame that was drawn without it.

#include "scene.glsl"

uniform sampler2DMS u_sample_depths;

vec3 ground_hit(vec3 ray) {
    return eye() + ray * ((eye().y - u_floor) / max(-ray.y, 1e-4));
}

// A little behind where it is, so that things lying on the ground show.
float ground_depth(vec3 hit) {
    vec4 clip = u_view_projection * vec4(mix(eye(), hit, 1.002), 1.0);
    return min(0.5 + 0.5 * clip.z / clip.w, 1.0);
}

// A sample at this depth or beyond it shows the backdrop, if that is TRACED after the drawing.
float backdrop_depth(ivec2 pixel) {
#if defined(TRACED) && !defined(DRAWN_LAST)
    vec3 ray = view_ray((vec2(pixel) + 0.5) / vec2(textureSize(u_sample_depths)) * 2.0 - 1.0);
    if (ray.y < 0.0) return ground_depth(ground_hit(normalize(ray)));
#endif
    return 1.0;
}

// In metres from the eye.
float drawn_depth(vec2 uv) {
    ivec2 pixel = ivec2(uv * vec2(textureSize(u_sample_depths)) - 0.25);
    return eye_depth_of(min(texelFetch(u_sample_depths, pixel, 0).r, backdrop_depth(pixel)));
}
