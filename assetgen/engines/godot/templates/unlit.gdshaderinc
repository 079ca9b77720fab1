void fragment() {
$surface
	ALBEDO = to_godot(s.albedo + s.emission);
}
