// mesh.frag for a field's blades, which cover each pixel many times over. The vertex stage has
// done all of the lighting that varies slowly.

#define VARYING in
#include "light.glsl"
#include "varyings.glsl"
#include <material>
#include <before_hooks>
// The UV has true derivatives here, and software GL is much quicker without explicit ones.
#define textureGrad(map, uv, uv_dx, uv_dy) texture(map, uv)
#include <after_hooks>
#include "fragment.glsl"

out vec4 o_colour;

void main() {
    Screen screen = Screen(gl_FragCoord.xy, 1.0 / gl_FragCoord.w);
    Surface s = shade_surface(fragment_at(dFdx(v_uv), dFdy(v_uv), gl_FrontFacing, screen));
    vec2 side = gl_FrontFacing ? v_sides.xy : v_sides.zw;
    float visible = v_sunlight * sun_visibility(v_position);
    float skylit = leaf_skylit(u_light_ambient_above, u_sunlight);
    float sun = side.x * leaf_reached(visible, s.translucency, skylit);
    vec3 light = light_on_leaf(sun, vec3(0.0, side.y, 0.0), 1.0) + v_glow * (s.translucency * visible);
    o_colour = vec4((s.emission + s.albedo * light) * (1.0 - v_air.a) + v_air.rgb, 1.0);
}
