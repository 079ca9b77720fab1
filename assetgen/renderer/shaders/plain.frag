#include "surface.glsl"

void main() {
#ifndef SHADOW_PASS
    vec3 albedo = main_texel().rgb * u_plain_tint.rgb;
    vec3 normal = surface_normal();
    finish_surface(lit_solid(albedo, normal, u_plain_roughness), albedo, normal);
#endif
}
