// The Fragment that effects are given, from the varyings.

Fragment fragment_at(vec2 uv_dx, vec2 uv_dy, bool front, Screen screen) {
    Fragment f;
    f.position = v_position;
    f.normal = v_normal;
    f.carried = v_carried;
    f.local = v_local;
    f.local_normal = v_local_normal;
#if defined(UV_INSIDE) && !defined(LIT_BY_VERTEX)
    f.uv = v_uv_inside;
#else
    f.uv = v_uv;
#endif
    f.uv_dx = uv_dx;
    f.uv_dy = uv_dy;
    f.tint = vec3(1.0);
#ifdef FIELD
    f.tint *= v_copy_tint;
#endif
#ifdef TINTED
    f.tint *= v_vertex_tint;
#endif
    f.weight = v_weight;
    f.to_eye = normalize(eye() - v_position);
#ifdef NO_SHADOWS
    f.to_sun = vec3(0.0);
#else
    f.to_sun = u_to_sun;
#endif
    f.front = front;
#ifdef NORMAL_MAP
    f.has_normal_map = true;
#else
    f.has_normal_map = false;
#endif
    f.seconds = u_time;
    f.period = u_period;
    f.screen = screen;
    return f;
}
