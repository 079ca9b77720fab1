#include "surface.glsl"

void main() {
#ifndef SHADOW_PASS
    vec3 albedo = main_texel().rgb * u_plain_tint.rgb;
    vec3 normal = normalize(v_normal);
    vec3 sun = u_sunlight * max(dot(normal, u_to_sun), 0.0)
        * sun_visibility(v_position, sunward_face_normal(), 4.0);
    float power = 2.0 / max(pow(u_plain_roughness, 4.0), 1e-3);
    float facing = max(dot(normal, normalize(u_to_sun + normalize(eye() - v_position))), 0.0);
    float highlight = 0.04 * (power + 8.0) / 8.0 * pow(facing, power);
    finish_surface(albedo * (sun + ambient_light(normal)) + sun * highlight, albedo, normal);
#endif
}
