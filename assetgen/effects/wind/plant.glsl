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
    vec2 uv = wind_steered_uv(
        xz, u_wind_direction, u_wind_speed, u_wind_scale, u_wind_travel, seconds, period);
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

// Heavy things miss the small gusts, so this is the mean of what has just blown past.
float plant_slow_gust(vec2 xz, float seconds, float period) {
    vec2 apart = wind_heading(u_wind_direction) * (u_wind_scale / 20.0);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += plant_gust(xz + apart * float(i), seconds, period);
    }
    return sum / 4.0;
}

vec2 plant_forced(float gust) {
    vec2 heading = wind_heading(u_wind_direction);
    return wind_forced(gust, heading, u_wind_bend_strength, u_wind_lean, u_wind_strength);
}

vec2 plant_blown(float gust) {
    return wind_limit(plant_forced(gust), u_wind_max_bend);
}

float plant_stir(float gust) {
    float force = 2.0 * gust * u_wind_bend_strength * max(u_wind_strength, 0.0);
    return min(force, u_wind_max_bend) * min(u_wind_speed, 1.0);
}

vec3 plant_turned(vec3 v, vec3 turn) {
    return wind_rotate(v, turn, length(turn));
}

// A strand that is rooted in the ground, or in something else that keeps still.
PlantVertex plant_strand(
    vec3 position, vec3 normal, vec3 origin, vec3 stem, vec2 curl, float weight, float hanging,
    float seconds, float period
) {
    vec3 root = mix(position - stem, origin, u_wind_unison);
    vec2 heading = wind_heading(u_wind_direction);
    float gust = plant_gust(root.xz, seconds, period);
    float flutter = u_wind_flutter * max(u_wind_strength, 0.0);
    vec2 bend = plant_forced(gust)
        + wind_tremble(gust, root.xz, heading, flutter, u_wind_speed, seconds, period);
    bend = wind_limit(bend + plant_push(root), u_wind_max_bend);

    PlantVertex bent;
    bent.position = position + wind_offset(stem, curl, bend, weight, hanging, u_wind_vertical_bend);
    bent.normal = wind_normal(normal, curl, bend, weight, hanging);
    return bent;
}

// A leaf or vine whose anchor has moved by `moved`, on a branch that has turned by `carried`.
PlantVertex plant_leaf(
    vec3 position, vec3 normal, vec3 stem, float along, float hanging, vec3 moved, vec3 carried,
    float trunk_gust, float seconds, float period
) {
    vec3 anchor = position - stem;
    // Half shared, so that a gust lifts a whole curtain of vines and not one here and there.
    float gust = mix(trunk_gust, plant_slow_gust(anchor.xz, seconds, period), 0.5);
    float share = layers_share(along, 1.0);
    vec3 bend = wind_axis(plant_blown(gust), hanging) * mix(0.6, 1.3, hanging);
    vec3 turn = bend * share;
    vec3 touched = anchor + moved;
    if (hanging > 0.5) {
        // Gravity, not the branch, sets how a vine hangs, and it is pushed where it has got to.
        vec3 waves = layers_vine(plant_stir(gust), anchor, along, u_wind_flutter, seconds, period);
        turn += waves / (1.0 + 0.5 * dot(bend, bend));
        touched += plant_turned(vec3(0.0, stem.y, 0.0), turn);
    } else {
        turn += carried
            + layers_leaf(plant_stir(gust), anchor, along, u_wind_leaf_flutter, seconds, period);
    }
    vec2 push = wind_limit(plant_push(touched), u_wind_max_bend);
    turn += wind_axis(push, hanging) * (mix(1.5707963, 0.6, hanging) * (1.0 - share));

    PlantVertex bent;
    bent.position = anchor + moved + plant_turned(stem, turn) * layers_chord(length(bend), share);
    bent.normal = plant_turned(normal, turn + bend * (layers_slope(share) - share));
    return bent;
}

// `trunk`, `limb` and `stem` lead from the foot to the vertex. `lengths` are theirs in the model.
PlantVertex plant_layers(
    vec3 position, vec3 normal, vec3 origin, vec3 trunk, vec3 limb, vec3 stem, vec3 lengths,
    float hanging, float seconds, float period
) {
    vec3 base = position - stem - limb;
    // A whole trunk feels the wind at its origin, yet trees merged far apart in one mesh differ.
    vec2 apart = base.xz - origin.xz;
    vec2 stand = origin.xz + 0.15 * (apart - wind_limit(apart, 4.0));
    float gust = plant_slow_gust(stand, seconds, period);
    vec2 bend = plant_blown(gust);
    float stir = plant_stir(gust);

    float up_trunk = layers_share(lengths.x, 3.0);
    vec3 leaning = layers_trunk(
        bend, wind_heading(u_wind_direction), stir, stand, u_wind_trunk_sway, seconds, period);
    vec2 push = wind_limit(plant_push(base), u_wind_max_bend);
    vec3 swinging = layers_branch(
        bend, push, stir, base, lengths.y, u_wind_branch_sway, seconds, period);
    float up_limb = layers_share(lengths.y, 1.0);
    vec3 held = leaning * layers_slope(up_trunk);
    vec3 moved = (plant_turned(trunk, leaning * up_trunk) - trunk)
        + (plant_turned(limb, held + swinging * up_limb) - limb);

    PlantVertex bent;
    bent.position = position + moved;
    bent.normal = plant_turned(normal, held + swinging * layers_slope(up_limb));
    if (lengths.z > 0.0) {
        bent = plant_leaf(
            position, normal, stem, lengths.z, hanging, moved, held + swinging * up_limb,
            gust, seconds, period);
    }
    return bent;
}

// How far the point that `trunk` leads to moves with the trunk, `rise` up it in the model.
vec3 plant_trunk_move(vec3 origin, vec3 trunk, float rise, float seconds, float period) {
    float gust = plant_slow_gust(origin.xz, seconds, period);
    vec3 leaning = layers_trunk(
        plant_blown(gust), wind_heading(u_wind_direction), plant_stir(gust), origin.xz,
        u_wind_trunk_sway, seconds, period);
    return cross(leaning, trunk) * layers_share(rise, 3.0);
}

// `position` and the unit `normal` are in the world, and so is the result. The axes and `origin`
// are the columns of the model matrix. The wind data is in the model's own space.
PlantVertex plant_bent(
    vec3 position, vec3 normal, vec3 axis_x, vec3 axis_y, vec3 axis_z, vec3 origin,
    float weight, vec3 own_stem, float hanging, vec2 own_curl, vec3 own_limb, float own_rise,
    bool layered, float seconds, float period
) {
    vec3 stem = axis_x * own_stem.x + axis_y * own_stem.y + axis_z * own_stem.z;
    PlantVertex bent;
    if (layered) {
        float rise = max(own_rise, 0.0);
        vec3 limb = axis_x * own_limb.x + axis_y * own_limb.y + axis_z * own_limb.z;
        vec3 lengths = vec3(rise, length(own_limb), length(own_stem));
        bent = plant_layers(
            position, normal, origin, axis_y * rise, limb, stem, lengths, hanging, seconds, period);
    } else {
        vec2 curl = (axis_x.xz * own_curl.x + axis_z.xz * own_curl.y) / length(axis_y);
        bent = plant_strand(position, normal, origin, stem, curl, weight, hanging, seconds, period);
    }
    return bent;
}

// The same for a shader of your own. uv1 to uv6 are the sets from the windmap's on, as the GLB
// stores them. `wider` is a field's widening in the model's own space, already part of `position`,
// or zeros. `layered` says whether the mesh has layers; as a constant, it costs nothing.
// uv5 is read only with layers, and uv6 never, so pass zeros for a set that the mesh lacks.
PlantVertex plant_stage(
    vec3 position, vec3 normal, vec3 axis_x, vec3 axis_y, vec3 axis_z, vec3 origin, vec3 wider,
    vec2 uv1, vec2 uv2, vec2 uv3, vec2 uv4, vec2 uv5, vec2 uv6, bool layered,
    float seconds, float period
) {
    return plant_bent(
        position, normal, axis_x, axis_y, axis_z, origin, uv1.x, vec3(uv2.x, uv3.x, uv2.y) + wider,
        uv3.y, uv4, vec3(uv4.x, uv5.x, uv4.y), uv5.y, layered, seconds, period);
}
