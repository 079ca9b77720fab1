// The plant stage, with its hooks.

#include "scene.glsl"
#include "effects/wind.glsl"
#include "effects/push.glsl"

// The length of these arrays is MAX_INTERACTORS.
uniform vec4 u_interactors[32];  // centre, radius
uniform float u_interactor_powers[32];
uniform int u_interactor_count;
uniform vec3 u_pushed_box[2];  // round all that interactors and trails reach
uniform sampler2D u_trail_map;
uniform vec3 u_trail_square;  // corner, side

bool push_reaches(vec3 root) {
    return clamp(root, u_pushed_box[0], u_pushed_box[1]) == root;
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

#include "effects/stages/plant.glsl"
