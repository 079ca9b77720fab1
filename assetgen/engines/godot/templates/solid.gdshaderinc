void fragment() {
$surface
	ALBEDO = to_godot(s.albedo);
	EMISSION = to_godot(s.emission);
	NORMAL = mat3(VIEW_MATRIX) * s.normal;
	ROUGHNESS = s.roughness;
}
