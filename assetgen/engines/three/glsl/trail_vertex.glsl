// A square of the trail map for each footprint.

#include <assetgen/effects/push.glsl>

attribute vec4 a_sphere;
attribute vec3 a_state;  // power, risen, clearance
uniform vec3 u_trail_square;
varying vec2 v_xz;
varying vec4 v_sphere;
varying vec3 v_state;

void main() {
    v_sphere = a_sphere;
    v_state = a_state;
    v_xz = a_sphere.xz + position.xy * a_sphere.w * (1.0 - a_state.y);
    gl_Position = vec4(push_trail_uv(v_xz, u_trail_square.xy, u_trail_square.z) * 2.0 - 1.0, 0.5, 1.0);
}
