// The vertex stage of a plant: wind, push and trails. Needs wind.glsl and push.glsl.
// Define these hooks first. Godot has no global uniform arrays, so each engine keeps its own list.
//
//   bool push_reaches(vec3 root)     false skips the others; true is always right
//   int interactor_count()
//   vec4 interactor_sphere(int i)    centre, radius
//   float interactor_power(int i)
//   vec4 trail_stamp(vec3 root)      the push_stamp with the lowest push_rank there, or zeros

struct PlantVertex {
    vec3 position;
    vec3 normal;
};

float plant_gust(vec2 xz, float seconds, float period) {
    vec2 heading = wind_heading(u_wind_direction);
    vec2 uv = wind_map_uv(xz, heading, u_wind_speed, u_wind_scale, seconds, period);
    return textureLod(u_wind_map, uv, 0.0).r;
}

vec2 plant_push(vec3 root) {
    vec2 bend = vec2(0.0, 0.0);
    if (push_reaches(root)) {
        for (int i = 0; i < interactor_count(); i++) {
            vec4 sphere = interactor_sphere(i);
            bend += push_bend(root, sphere.xyz, sphere.w, interactor_power(i));
        }
        bend = push_join(bend, push_trodden(trail_stamp(root), root.y));
    }
    return bend;
}

// `position` and the unit `normal` are in the world, and so is the result. The axes and `origin`
// are the columns of the model matrix. `wider` is field_shape's move in the model's own space,
// already part of `position`, or zeros. uv1 to uv6 are the sets from the windmap's on, as the GLB
// stores them. `layered` says whether the mesh has the last two, which nothing reads yet.
PlantVertex plant_stage(
    vec3 position, vec3 normal, vec3 axis_x, vec3 axis_y, vec3 axis_z, vec3 origin, vec3 wider,
    vec2 uv1, vec2 uv2, vec2 uv3, vec2 uv4, vec2 uv5, vec2 uv6, bool layered,
    float seconds, float period
) {
    vec3 own = vec3(uv2.x, uv3.x, uv2.y) + wider;
    vec3 stem = axis_x * own.x + axis_y * own.y + axis_z * own.z;
    vec2 curl = (axis_x.xz * uv4.x + axis_z.xz * uv4.y) / length(axis_y);
    vec3 root = mix(position - stem, origin, u_wind_unison);
    vec2 heading = wind_heading(u_wind_direction);
    float gust = plant_gust(root.xz, seconds, period);
    vec2 bend = wind_bend(gust, heading, u_wind_bend_strength, u_wind_lean)
        + wind_tremble(gust, root.xz, heading, u_wind_flutter, u_wind_speed, seconds, period);
    bend = wind_limit(bend + plant_push(root), u_wind_max_bend);

    PlantVertex bent;
    bent.position = position + wind_offset(stem, curl, bend, uv1.x, uv3.y, u_wind_vertical_bend);
    bent.normal = wind_normal(normal, curl, bend, uv1.x, uv3.y);
    return bent;
}
