varying vec4 v_before_sun;

void fragment() {
$surface
	ALBEDO = to_godot(s.albedo);
	EMISSION = to_godot(s.emission);
	NORMAL = mat3(VIEW_MATRIX) * s.normal;
	ROUGHNESS = s.roughness;
	METALLIC = s.metallic;
	AO = s.occlusion;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	v_before_sun = before_sun(s, length(VERTEX));
#endif
}

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// Lambert and GGX, as Godot lights it elsewhere.
void light() {
	vec3 halfway = normalize(LIGHT + VIEW);
	float facing = max(dot(NORMAL, LIGHT), 0.0);
	float seen = max(dot(NORMAL, VIEW), 1e-4);
	float aligned = max(dot(NORMAL, halfway), 0.0);
	float spread = max(ROUGHNESS * ROUGHNESS, 2e-3);
	float lobe = spread / (1.0 + aligned * aligned * (spread * spread - 1.0));
	float unhidden = 0.5 / mix(2.0 * facing * seen, facing + seen, spread);
	vec3 head_on = mix(vec3(0.04), ALBEDO, METALLIC);
	vec3 fresnel = mix(head_on, vec3(1.0), pow(1.0 - clamp(dot(LIGHT, halfway), 0.0, 1.0), 5.0));
	vec3 highlight = lobe * lobe * unhidden * fresnel * SPECULAR_AMOUNT;
	vec3 reflected = LIGHT_COLOR / PI * facing * ATTENUATION * (ALBEDO * (1.0 - METALLIC) + highlight);
	vec3 to_sun = LIGHT_IS_DIRECTIONAL ? mat3(INV_VIEW_MATRIX) * LIGHT : vec3(0.0);
	SPECULAR_LIGHT += light_to_add(reflected, to_sun, v_before_sun);
}
#endif
