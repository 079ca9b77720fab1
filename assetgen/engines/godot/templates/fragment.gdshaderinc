	Fragment f;
	f.position = v_world;
	// Godot has flipped NORMAL on back faces, so this is our own.
	f.normal = v_normal;
	f.carried = v_carried;
	f.local = v_local;
	f.local_normal = v_local_normal;
	f.uv = UV;
	f.uv_dx = dFdx(UV);
	f.uv_dy = dFdy(UV);
	f.tint = v_tint_and_weight.rgb;
	f.weight = v_tint_and_weight.a;
	f.to_eye = mat3(INV_VIEW_MATRIX) * VIEW;
	f.to_sun = u_to_sun;
	f.front = FRONT_FACING;
	f.has_normal_map = u_has_normal_map;
	f.seconds = TIME;
	f.period = LOOP_SECONDS;
#ifdef READS_SCENE
	f.screen = Screen(SCREEN_UV, VERTEX.z, PROJECTION_MATRIX, VIEW_MATRIX, INV_PROJECTION_MATRIX, INV_VIEW_MATRIX);
#endif
	Surface s = shade_surface(f);
#ifdef CUT_OUT
	// Wood is not dithered, since a shader that can discard is slower everywhere.
	float turn = fract(dot(floor(0.5 * FRAGCOORD.xy), vec2(0.7548777, 0.5698403)));
	bool faded = turn < v_fade.x || turn >= v_fade.y;
#endif
#if defined(SMOOTH_EDGES)
	// A shadow map has one sample.
	float covered = cut_out_quarters(f, s, FRAGCOORD.xy);
	ALPHA = IN_SHADOW_PASS ? float(!is_cut_away(f, s)) : covered;
	if (faded || ALPHA <= 0.0) {
		discard;
	}
#elif defined(CUT_OUT)
	if (faded || is_cut_away(f, s)) {
		discard;
	}
#endif
#ifdef BLEND
	ALPHA = s.alpha;
#endif
