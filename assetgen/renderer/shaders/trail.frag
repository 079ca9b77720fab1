#include "effects/push/maths.glsl"

in vec2 v_xz;
flat in vec4 v_sphere;
flat in vec3 v_state;

out vec4 stamp;

void main() {
    gl_FragDepth = min(push_rank(v_xz, v_sphere.xyz, v_sphere.w, v_state.y, v_state.z), 1.0);
    stamp = push_stamp(v_xz, v_sphere.xyz, v_sphere.w, v_state.x, v_state.y);
}
