// Smoothness, and the share that is foam.
varying vec2 v_gloss;
varying vec4 v_before_sun;

void fragment() {
$surface
	// The emission and the mirrored scene are lit already. Godot lights the rest, and adds the sky.
	vec3 emitted = water_lit(s, f.to_eye, vec3(0.0), vec3(0.0));
	EMISSION = to_godot(emitted);
	ALBEDO = to_godot(water_lit(s, f.to_eye, vec3(1.0), vec3(0.0)) - emitted);
	NORMAL = mat3(VIEW_MATRIX) * s.normal;
	ROUGHNESS = s.roughness;
	// Godot mirrors eight times the square of this at a slant, up to all of the sky.
	SPECULAR = 0.36 * (1.0 - s.roughness) * sqrt(s.specular * (1.0 - s.mirrored.a));
	v_gloss = vec2(1.0 - s.roughness, 1.0 - s.specular);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	s.albedo = from_godot(vec4(ALBEDO, 1.0)).rgb;
	s.emission = emitted;
	v_before_sun = before_sun(s, CAMERA_POSITION_WORLD, f.position);
#endif
}

void light() {
	vec3 colour = LIGHT_COLOR / PI;
	// A lamp's attenuation includes its falloff.
	float share = LIGHT_IS_DIRECTIONAL ? water_sunlit(ATTENUATION) : ATTENUATION;
	vec3 falling = colour * share * max(dot(NORMAL, LIGHT), 0.0);
	vec3 glint = colour * ATTENUATION * water_glint(NORMAL, VIEW, LIGHT, v_gloss.x, v_gloss.y);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 to_sun = LIGHT_IS_DIRECTIONAL ? mat3(INV_VIEW_MATRIX) * LIGHT : vec3(0.0);
	SPECULAR_LIGHT += light_to_add(ALBEDO * falling + glint, to_sun, v_before_sun);
#else
	DIFFUSE_LIGHT += falling;
	SPECULAR_LIGHT += glint;
#endif
}
