varying vec4 v_before_sun;

// How much it mirrors at a slant. In the preview, rough ground is matt even against a low sun.
float sheen(float roughness) {
#ifdef OWN_LIGHT
	return mix(1.0, 0.05, smoothstep(0.3, 0.7, roughness));
#else
	return 1.0;
#endif
}

void fragment() {
$surface
	ALBEDO = to_godot(s.albedo);
	EMISSION = to_godot(s.emission);
	NORMAL = mat3(VIEW_MATRIX) * s.normal;
	ROUGHNESS = s.roughness;
	METALLIC = s.metallic;
	AO = s.occlusion;
#ifdef OWN_LIGHT
	// Godot's sheen is eight times the square of this, up to 1.
	SPECULAR = sqrt(sheen(s.roughness) / 8.0);
#endif
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	v_before_sun = before_sun(s, CAMERA_POSITION_WORLD, f.position);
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
	vec3 highlight = lobe * lobe * unhidden * fresnel * max(sheen(ROUGHNESS), METALLIC) * SPECULAR_AMOUNT;
	vec3 reflected = LIGHT_COLOR / PI * facing * ATTENUATION * (ALBEDO * (1.0 - METALLIC) + highlight);
	vec3 to_sun = LIGHT_IS_DIRECTIONAL ? mat3(INV_VIEW_MATRIX) * LIGHT : vec3(0.0);
	SPECULAR_LIGHT += light_to_add(reflected, to_sun, v_before_sun);
}
#endif
