// What the fragment shaders of meshes share: their inputs, and the modes that replace shading.

#include "light.glsl"
#include "tint.glsl"
#include "effects/stages/bump.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec3 v_local;
in vec3 v_local_normal;
centroid in vec2 v_uv;
in vec2 v_uv_for_slopes;
centroid in float v_weight;

out vec4 o_colour;

vec4 main_texel() {
    vec4 texel = textureGrad(u_texture, v_uv, dFdx(v_uv_for_slopes), dFdy(v_uv_for_slopes));
    return vec4(texel.rgb * tint(), texel.a);
}

vec3 surface_normal() {
    vec3 normal = normalize(v_normal);
#ifdef NORMAL_MAP
    normal = bump_normal(
        v_position, normal, texture(u_normal_map, v_uv_for_slopes).rgb, v_uv_for_slopes);
#endif
    return normal;
}

// The true normal of the triangle, on the side of the sun.
vec3 sunward_face_normal() {
    vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position)));
    return dot(face, u_to_sun) < 0.0 ? -face : face;
}

// Sun, sky and a highlight on an opaque surface.
vec3 lit_solid(vec3 albedo, vec3 normal, float roughness) {
    vec3 sun = u_sunlight * max(dot(normal, u_to_sun), 0.0)
        * sun_visibility(v_position, sunward_face_normal(), 4.0);
    float power = 2.0 / max(pow(roughness, 4.0), 1e-3);
    float facing = max(dot(normal, normalize(u_to_sun + normalize(eye() - v_position))), 0.0);
    float highlight = 0.04 * (power + 8.0) / 8.0 * pow(facing, power);
    return albedo * (sun + ambient_light(normal)) + sun * highlight;
}

// As in Blender's weight painting: blue is 0, green a half and red 1.
vec3 weight_colour(float weight) {
    return clamp(vec3(4.0 * weight - 2.0, 2.0 - abs(4.0 * weight - 2.0), 2.0 - 4.0 * weight), 0.0, 1.0);
}

void finish_surface(vec3 shaded, vec3 albedo, vec3 normal) {
    vec3 colour = hazed(shaded, v_position);
    if (u_mode == MODE_UNLIT) colour = albedo;
    if (u_mode == MODE_WIND_WEIGHT) colour = srgb_to_linear(weight_colour(v_weight));
    if (u_mode == MODE_NORMALS) colour = srgb_to_linear(0.5 + 0.5 * normal);
    if (u_mode == MODE_WIREFRAME) colour *= 0.3;
    // The effect that such a mode belongs to writes its own value afterwards.
    if (u_mode >= MODE_DEPTH_FADE) colour = vec3(0.02, 0.03, 0.06) * (1.5 + normal.y);
    o_colour = vec4(colour, 1.0);
}
