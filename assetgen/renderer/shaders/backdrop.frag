// Draws the sky, or the GROUND, where passes are not compute shaders.

#include "backdrop.glsl"

in vec2 v_screen;
out vec4 o_colour;

void main() {
    vec3 ray = normalize(view_ray(v_screen));
#ifdef GROUND
    vec3 hit = ground_hit(ray);
    o_colour = vec4(ground_seen(ray, hit, mat2(dFdx(hit.xz), dFdy(hit.xz))), 1.0);
#ifndef DRAWN_LAST
    gl_FragDepth = ground_depth(hit);
#endif
#else
    o_colour = vec4(sky_seen(ray), 1.0);
#endif
}
