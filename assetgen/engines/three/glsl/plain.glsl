// The imported material does the rest.
Surface surface_here() {
    return Surface(vec4(v_tint, 1.0), v_world_normal, 1.0);
}
