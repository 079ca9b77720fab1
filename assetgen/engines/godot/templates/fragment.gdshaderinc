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
	f.front = FRONT_FACING;
	f.has_normal_map = u_has_normal_map;
	f.seconds = TIME;
	f.period = LOOP_SECONDS;
#ifdef READS_SCENE
	f.screen = Screen(SCREEN_UV, VERTEX.z, INV_PROJECTION_MATRIX, INV_VIEW_MATRIX);
#endif
	Surface s = shade_surface(f);
#ifdef CUT_OUT
	if (is_cut_away(f, s)) {
		discard;
	}
#endif
#ifdef BLEND
	ALPHA = s.alpha;
#endif
