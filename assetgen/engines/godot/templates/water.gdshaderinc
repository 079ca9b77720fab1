void fragment() {
$surface
	// The emission is lit already. Godot lights the rest, and adds the sky and glints.
	vec3 emitted = water_lit(s, f.to_eye, vec3(0.0), vec3(0.0));
	EMISSION = to_godot(emitted);
	ALBEDO = to_godot(water_lit(s, f.to_eye, vec3(1.0), vec3(0.0)) - emitted);
	NORMAL = mat3(VIEW_MATRIX) * s.normal;
	ROUGHNESS = mix(1.0, s.roughness, s.specular);
	SPECULAR = 0.35 * (1.0 - s.roughness);
}
