// The factor on a fragment's colour: its copy's in a field, times its mesh's own.

#ifdef FIELD
flat in vec3 v_tint;
#else
const vec3 v_tint = vec3(1.0);
#endif
#ifdef TINTED
centroid in vec3 v_vertex_tint;
#else
const vec3 v_vertex_tint = vec3(1.0);
#endif

vec3 tint() {
    return v_tint * v_vertex_tint;
}
