#include "gust.glsl"
#include "pushed.glsl"
#include "effects/water.glsl"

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
#ifdef TINTED
layout(location = 8) in vec3 a_tint;
flat out vec3 v_tint;
#endif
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
    vec3 stem = linear * (vec3(a_sway.z, a_sway_more.x, a_sway.w) + wider);
    vec2 curl = (linear * vec3(a_sway_more.z, 0.0, a_sway_more.w)).xz / length(linear[1]);
    float hanging = a_sway_more.y;
    vec3 origin = vec3(a_pose_rows[0].w, a_pose_rows[1].w, a_pose_rows[2].w);
    vec3 root = mix(position - stem, origin, u_wind_unison);
    vec2 anchor = root.xz;
    vec2 heading = wind_heading(u_wind_direction);
    float gust = gust_at(anchor);
    vec2 bend = wind_bend(gust, heading, u_wind_bend_strength, u_wind_lean)
        + wind_tremble(gust, anchor, heading, u_wind_flutter, u_wind_speed, u_time, u_period);
    bend = wind_limit(bend + push_at(root), u_wind_max_bend);
    position += wind_offset(stem, curl, bend, weight, hanging, u_wind_vertical_bend);
    normal = wind_normal(normal, curl, bend, weight, hanging);
#endif

#if defined(BLADES) && !defined(SHADOW_PASS)
    position += field_edge_on(across, normal, eye() - position, 0.6);
    light_blade(position, normal);
#endif

#ifdef WATER
    vec4 sizes = water_sizes(u_water_wave_falloff);
    vec4 k = water_wavenumbers(sizes, u_water_wave_frequency);
    vec4 rises = water_rises(sizes, u_water_wave_amplitude, float(u_water_wave_count));
    vec4 swings = water_swings(rises, k, u_water_wave_steepness);
    vec4 from_x = cos(radians(u_water_wave_directions));
    vec4 from_z = -sin(radians(u_water_wave_directions));
    v_angles = water_angles(position.xz, from_x, from_z, k, u_water_wave_speed, u_time, u_period);
    v_waves = mat4(from_x, from_z, rises * k, swings * k);
    position += water_offset(v_angles, from_x, from_z, rises, swings);
#endif

    v_position = position;
    v_normal = normal;
    v_local = a_position;
    v_local_normal = a_normal;
    v_uv = a_uv;
    v_uv_for_slopes = a_uv;
    v_weight = weight;
#if defined(TINTED) && !defined(FIELD)
    v_tint = a_tint;
#endif
    gl_Position = u_view_projection * vec4(position, 1.0);
#ifdef WIRE_PASS
    gl_Position.z -= 2e-4 * gl_Position.w;
#endif
}
