#include "plant.glsl"
#include "effects/water.glsl"
#include "effects/stages/water_vertex.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_sway;       // weight, 1 - weight, stem.x, stem.z
layout(location = 4) in vec4 a_sway_more;  // stem.y, hanging, curl.x, curl.z
#ifdef FIELD
#include "copy.glsl"
#include "blade_light.glsl"
#else
layout(location = 5) in mat3x4 a_pose_rows;
#endif
#ifdef TINTED
layout(location = 8) in vec3 a_tint;
centroid out vec3 v_vertex_tint;
#endif
#ifdef LAYERED
layout(location = 9) in vec4 a_layers;  // limb.x, limb.z, limb.y, rise
const bool layered = true;
#else
const vec4 a_layers = vec4(0.0);
const bool layered = false;
#endif

out vec3 v_position;
out vec3 v_normal;
out vec3 v_local;  // in the object's own space, at rest
out vec3 v_local_normal;
// Sampled inside the triangle: MSAA would otherwise read past a card's edge.
centroid out vec2 v_uv;
out vec2 v_uv_for_slopes;
centroid out float v_weight;
#ifdef WATER
out vec4 v_angles;
flat out mat4 v_waves;
#endif

void main() {
    vec3 wider = vec3(0.0);
#ifdef FIELD
    mat3x4 a_pose_rows;
    vec3 across;
    if (!place_copy(a_position, a_pose_rows, across, wider)) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
#endif
    mat3 linear = transpose(mat3(a_pose_rows));
    vec3 position = vec4(a_position + wider, 1.0) * a_pose_rows;
    mat3 cofactors = mat3(
        cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
    vec3 normal = normalize(cofactors * a_normal);
    float weight = a_sway.x;

#ifdef WIND
    vec3 origin = vec3(a_pose_rows[0].w, a_pose_rows[1].w, a_pose_rows[2].w);
    PlantVertex bent = plant_stage(
        position, normal, linear[0], linear[1], linear[2], origin, wider,
        a_sway.xy, a_sway.zw, a_sway_more.xy, a_sway_more.zw, a_layers.xy, a_layers.zw, layered,
        u_time, u_period);
    position = bent.position;
    normal = bent.normal;
#endif

#if defined(BLADES) && !defined(SHADOW_PASS)
    position += field_facing(across, normal, eye() - position);
    light_blade(position, normal);
#endif

#ifdef WATER
    WaterVertex wave = water_vertex_stage(position, u_time, u_period);
    position = wave.position;
    v_angles = wave.angles;
    v_waves = mat4(wave.from_x, wave.from_z, wave.slopes, wave.pinches);
#endif

    v_position = position;
    v_normal = normal;
    v_local = a_position;
    v_local_normal = a_normal;
    v_uv = a_uv;
    v_uv_for_slopes = a_uv;
    v_weight = weight;
#ifdef TINTED
    v_vertex_tint = a_tint;
#endif
    gl_Position = u_view_projection * vec4(position, 1.0);
#ifdef WIRE_PASS
    gl_Position.z -= 2e-4 * gl_Position.w;
#endif
}
