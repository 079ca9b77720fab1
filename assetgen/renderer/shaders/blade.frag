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
    float visible = v_sunlight * shadow_lookup(v_shadow_and_haze.xyz);
    float skylit = leaf_skylit(ambient_light(vec3(0.0, 1.0, 0.0)), u_sunlight);
    float sun = side.x * leaf_reached(visible, s.translucency, skylit);
    vec3 shaded = s.emission + s.albedo * light_on_leaf(sun, side.yyy);
    o_colour = vec4(mix(shaded, sky_fog_colour(SKY, normalize(v_position - eye())), v_shadow_and_haze.w), 1.0);
}
