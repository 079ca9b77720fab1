varying float v_translucency;
varying vec4 v_before_sun;

void fragment() {
$surface
	ALBEDO = to_godot(s.albedo);
	EMISSION = to_godot(s.emission);
	NORMAL = mat3(VIEW_MATRIX) * leaf_calmed(s.normal, v_calm);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	v_translucency = s.translucency;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	v_before_sun = before_sun(s, length(VERTEX));
#endif
}

void light() {
	vec3 colour = LIGHT_COLOR / PI;
	float skylit = leaf_skylit(u_ambient_light, colour);
	// A lamp's attenuation includes its falloff, which no light gets through.
	float share = LIGHT_IS_DIRECTIONAL
		? leaf_sun(NORMAL, LIGHT, ATTENUATION * v_sunlight, v_translucency, skylit)
		: leaf_sun(NORMAL, LIGHT, 1.0, v_translucency, 0.0) * ATTENUATION;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 to_sun = LIGHT_IS_DIRECTIONAL ? mat3(INV_VIEW_MATRIX) * LIGHT : vec3(0.0);
	SPECULAR_LIGHT += light_to_add(ALBEDO * colour * share, to_sun, v_before_sun);
#else
	DIFFUSE_LIGHT += colour * share;
#endif
}
