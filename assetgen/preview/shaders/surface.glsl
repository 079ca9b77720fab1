// What the fragment shaders of meshes share: their inputs, and the modes that replace shading.

#include "light.glsl"

uniform sampler2D u_texture;

in vec3 v_position;
in vec3 v_normal;
centroid in vec2 v_uv;
in vec2 v_uv_for_slopes;
centroid in float v_weight;

out vec4 o_colour;

vec4 main_texel() {
    return textureGrad(u_texture, v_uv, dFdx(v_uv_for_slopes), dFdy(v_uv_for_slopes));
}

// The true normal of the triangle, on the side of the sun.
vec3 sunward_face_normal() {
    vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position)));
    return dot(face, u_to_sun) < 0.0 ? -face : face;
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
    o_colour = vec4(colour, 1.0);
}
