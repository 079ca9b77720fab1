// light() cannot read the ambient light, so weather.gd gives the environment's.
uniform vec3 u_ambient_light = vec3(1000.0);

varying float v_translucency;

void fragment() {
$surface
	ALBEDO = to_godot(s.albedo);
	EMISSION = to_godot(s.emission);
	NORMAL = mat3(VIEW_MATRIX) * leaf_calmed(s.normal, v_calm);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	v_translucency = s.translucency;
}

void light() {
	float skylit = leaf_skylit(u_ambient_light, LIGHT_COLOR / PI);
	// A lamp's attenuation includes its falloff, which no light gets through.
	float share = LIGHT_IS_DIRECTIONAL
		? leaf_sun(NORMAL, LIGHT, ATTENUATION * v_sunlight, v_translucency, skylit)
		: leaf_sun(NORMAL, LIGHT, 1.0, v_translucency, 0.0) * ATTENUATION;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// A sun with shadows is added to the picture in sRGB, where dim light counts for far more.
	// With ambient light a third as strong, a sixth of what leaks into shade looks as it should.
	share *= LIGHT_IS_DIRECTIONAL ? mix(1.0 / 6.0, 1.0, ATTENUATION * ATTENUATION) : 1.0;
#endif
	DIFFUSE_LIGHT += LIGHT_COLOR * (share / PI);
}
