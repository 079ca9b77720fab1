// foliage.frag for a field's blades, which cover each pixel many times over. The vertex stage has
// done all that varies slowly: see blade_light.glsl.

#include "tint.glsl"
#include "light.glsl"
#include "effects/foliage.glsl"
#include "effects/stages/foliage.glsl"

in vec2 v_uv_for_slopes;
centroid in float v_weight;
centroid in float v_sunlight;
centroid in vec4 v_sides;
centroid in vec4 v_shadow_and_haze;

out vec4 o_colour;

void main() {
    vec3 texel = texture(u_texture, v_uv_for_slopes).rgb * tint();
    vec3 albedo = foliage_colour(texel, v_weight);
    vec2 side = gl_FrontFacing ? v_sides.xy : v_sides.zw;
    float visible = v_sunlight * shadow_lookup(v_shadow_and_haze.xyz);
    float sun = side.x * mix(visible, 1.0, u_foliage_translucency);
    vec3 shaded = albedo * (u_sunlight * sun + ambient_light(side.yyy)) * 0.85;
    o_colour = vec4(mix(shaded, HORIZON, v_shadow_and_haze.w), 1.0);
}
