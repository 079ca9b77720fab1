#include <assetgen/effects/push.glsl>

varying vec2 v_xz;
varying vec4 v_sphere;
varying vec3 v_state;

void main() {
    float rank = push_rank(v_xz, v_sphere.xyz, v_sphere.w, v_state.y, v_state.z);
    if (rank >= 1.0) discard;
#ifdef USE_REVERSED_DEPTH_BUFFER
    rank = 1.0 - rank;
#endif
    gl_FragDepth = rank;
    gl_FragColor = push_stamp(v_xz, v_sphere.xyz, v_sphere.w, v_state.x, v_state.y);
}
