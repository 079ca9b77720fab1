// The vertex stage of one copy in a field. Needs field.glsl, which explains the terms.
// Call field_choose, and skip the copy unless field_draws. For blades, call field_widen before
// move_vertex, and field_face after it, except for shadows.

struct FieldChoice {
    float kept;
    float level;
    float casting;
};

struct FieldShape {
    float widening;
    float calm;
    float sunlight;
};

// `distances` are detail, fine and shadow. `kept_range` is the least and the most: 2, 2 keeps all.
FieldChoice field_choose(float away, float rank, vec3 distances, vec2 kept_range, float last_level) {
    FieldChoice choice;
    choice.kept = clamp(field_kept(away, distances.y), kept_range.x, kept_range.y);
    choice.level = field_level(away, distances.x, rank, last_level);
    choice.casting = field_casting(away, distances.z);
    return choice;
}

bool field_draws(FieldChoice choice, float rank, float level, bool shadow_pass) {
    float last = shadow_pass ? min(choice.kept, 1.0) * choice.casting : choice.kept;
    return rank < last && choice.level == level;
}

// `fullness` makes up for the area that a coarse blade lacks. `height` is 0..1 up the plant.
FieldShape field_shape(
    FieldChoice choice, float away, float rank, vec3 distances,
    float fullness, float leaf_area, float height
) {
    FieldShape shape;
    shape.widening = field_widening(rank, choice.kept) * fullness;
    shape.calm = field_calm(away, distances.y);
    shape.sunlight = field_sunlight(choice.casting, leaf_area, height);
    return shape;
}

void field_widen(inout Vertex v, float widening) {
    vec3 wider = v.across * (widening - 1.0);
    v.position += in_world(v, wider);
    v.stem += wider;
    v.across *= widening;
}

void field_face(inout Vertex v, vec3 eye_position) {
    v.position += field_edge_on(in_world(v, v.across), v.normal, eye_position - v.position, 0.6);
}
