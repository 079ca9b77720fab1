// The hooks through which wind finds interactors and trails.

uniform vec4 u_interactors[MAX_INTERACTORS];
uniform float u_interactor_powers[MAX_INTERACTORS];
uniform int u_interactor_count;
uniform vec3 u_pushed_box[2];
uniform sampler2D u_trail_map;
uniform vec3 u_trail_square;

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
