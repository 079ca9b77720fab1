#include "effects/push.glsl"

// The length of these arrays is MAX_INTERACTORS.
uniform vec4 u_interactors[32];  // centre, radius
uniform float u_interactor_powers[32];
uniform int u_interactor_count;
uniform vec3 u_pushed_box[2];  // round all that interactors and trails reach
uniform sampler2D u_trail_map;
uniform vec3 u_trail_square;  // corner, side

vec2 push_at(vec3 anchor) {
    vec2 bend = vec2(0.0);
    if (clamp(anchor, u_pushed_box[0], u_pushed_box[1]) == anchor) {
        for (int i = 0; i < u_interactor_count; i++) {
            bend += push_bend(anchor, u_interactors[i].xyz, u_interactors[i].w, u_interactor_powers[i]);
        }
        vec2 uv = push_trail_uv(anchor.xz, u_trail_square.xy, u_trail_square.z);
        bend = push_join(bend, push_trodden(textureLod(u_trail_map, uv, 0.0), anchor.y));
    }
    return bend;
}
