// Puts a vertex in the world, for every material and for its shadows.

#ifdef FIELD
#include <assetgen/copy>
#endif
#ifdef TINTED
attribute vec3 _tint;
#else
const vec3 _tint = vec3(1.0);
#endif

// Sets the varyings. False if the vertex is not drawn.
bool place_vertex(inout mat4 pose) {
    v_tint = _tint;
#ifdef FIELD
    float widening;
    if (!place_copy(pose, widening)) return false;
#endif
    Vertex v = start_vertex(
        position, normal, uv, pose[0].xyz, pose[1].xyz, pose[2].xyz, pose[3].xyz,
        vec4(a_data0, a_data1), vec4(a_data2, a_data3), vec4(a_data4, a_data5),
        LAYERED, u_time, u_period);
#if defined(FIELD) && defined(SHADOW_PASS)
    // cameraPosition is the light's.
    v.eye = (modelMatrix * vec4(u_field_eye, 1.0)).xyz;
#else
    v.eye = cameraPosition;
#endif
    mat4 projection_rows = transpose(projectionMatrix);
    v.clip_x = projection_rows[0] * viewMatrix;
    v.clip_y = projection_rows[1] * viewMatrix;
    v.clip_w = projection_rows[3] * viewMatrix;
    v.tint = v_tint;
#ifdef BLADES
    field_widen(v, widening);
#endif
    move_vertex(v);
#if defined(BLADES) && !defined(SHADOW_PASS)
    field_face(v, cameraPosition);
#endif
    v_world = v.position;
    v_world_normal = v.normal;
    v_carried = v.carried;
    v_local = v.local;
    v_local_normal = v.local_normal;
    v_uv = v.uv;
    v_uv_and_weight = vec3(v.uv, v.weight);
    return true;
}

vec4 in_view() {
    vec4 seen = viewMatrix * vec4(v_world, 1.0);
#if defined(SHADOW_PASS) && defined(LEAF)
    // Far enough from the light that a leaf does not shadow itself.
    if (projectionMatrix[2][3] == 0.0) seen.z -= 0.006 / projectionMatrix[0][0];
    else seen.xyz *= 1.01;
#endif
    return seen;
}
