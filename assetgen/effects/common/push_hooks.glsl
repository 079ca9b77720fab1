// The hooks of wind/plant.glsl, for a target that has uniform arrays of interactors and a trail map.

bool push_reaches(vec3 root) {
    return all(greaterThan(root, u_pushed_box[0])) && all(lessThan(root, u_pushed_box[1]));
}

int interactor_count() {
    return u_interactor_count;
}

vec4 interactor_sphere(int i) {
    return u_interactors[i];
}

float interactor_power(int i) {
    return u_interactor_powers[i];
}

vec4 trail_stamp(vec3 root) {
    return textureLod(u_trail_map, push_trail_uv(root.xz, u_trail_square.xy, u_trail_square.z), 0.0);
}
