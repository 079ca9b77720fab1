// Runs the surface stage. The lighting model's template then hands the result to three's lights.

uniform bool u_multisampled;

Fragment fragment;
Surface surface;

vec3 from_view(vec3 direction) {
    return direction * mat3(viewMatrix);
}

// The share of the pixel that a cut-out covers.
#ifdef CUT_OUT
float covered() {
#if !defined(SHADOW_PASS) && !defined(BLEND)
    if (u_multisampled) {
        float share = cut_out_quarters(fragment, surface, gl_FragCoord.xy);
#ifdef FADES
        // One open sample in a crown would speckle it, and have all that lies behind it shaded.
        if (share >= 0.75) return 1.0;
#endif
        return share;
    }
#endif
    return is_cut_away(fragment, surface) ? 0.0 : 1.0;
}
#endif

// Sets `fragment` and `surface`, and returns the alpha to write.
float shade_here() {
    fragment.position = v_world;
    fragment.normal = v_world_normal;
    fragment.carried = v_carried;
    fragment.local = v_local;
    fragment.local_normal = v_local_normal;
#if defined(LEAF) || defined(CUT_OUT)
    fragment.uv = v_uv_and_weight.xy;
#else
    // A centroid's UV would give wrong derivatives along the edges of triangles.
    fragment.uv = v_uv;
#endif
    fragment.uv_dx = dFdx(v_uv);
    fragment.uv_dy = dFdy(v_uv);
    fragment.tint = v_tint;
    fragment.weight = v_uv_and_weight.z;
    fragment.to_eye = normalize(
        isOrthographic ? from_view(vec3(0.0, 0.0, 1.0)) : cameraPosition - v_world);
#if defined(LEAF) && !defined(SHADOW_PASS) && defined(USE_SHADOWMAP) && NUM_SUN_LIGHT_SHADOWS > 0
    fragment.to_sun = from_view(sunLights[0].direction);
#elif defined(LEAF) && !defined(SHADOW_PASS) && defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    fragment.to_sun = from_view(directionalLights[0].direction);
#else
    fragment.to_sun = vec3(0.0);
#endif
    fragment.front = gl_FrontFacing;
    fragment.has_normal_map = HAS_NORMAL_MAP;
    fragment.seconds = u_time;
    fragment.period = u_period;
#ifdef READS_SCENE
    fragment.screen.pixel = past_silhouette(gl_FragCoord.xy - u_viewport.xy);
#endif
    surface = shade_surface(fragment);
    shadow_shift = surface.shadow_shift;
#if defined(FIELD) && defined(LEAF)
    surface.normal = leaf_calmed(surface.normal, v_calm);
#endif

    float alpha = 1.0;
#ifdef CUT_OUT
    alpha = covered();
    if (alpha <= 0.0) discard;
#endif
#ifdef FADES
    float turn = fract(dot(floor(gl_FragCoord.xy), vec2(0.5698403, 0.7548777)));
    if (turn < v_fade.x || turn >= v_fade.y) discard;
#endif
#ifdef BLEND
    alpha *= surface.alpha;
#endif
    return alpha;
}

// The shadow on the light that three is about to add, for lighting models that soften it.
float light_visible = 1.0;

float hold_shadow(float visible) {
    light_visible = visible;
    return 1.0;
}

float take_shadow() {
    float visible = light_visible;
    light_visible = 1.0;
    return visible;
}
