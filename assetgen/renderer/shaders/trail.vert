// A square of the trail map for each footprint, as a strip of four vertices.

#include <frame>
#include <footprints>
#include "effects/push/maths.glsl"

out vec2 v_xz;
flat out vec4 v_sphere;
flat out vec3 v_state;

void main() {
    v_sphere = u_footprints[2 * gl_InstanceID];
    v_state = u_footprints[2 * gl_InstanceID + 1].xyz;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    v_xz = v_sphere.xz + corner * v_sphere.w * (1.0 - v_state.y);
    vec2 uv = push_trail_uv(v_xz, u_trail_square.xy, u_trail_square.z);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
