// What look_behind and screen_point need, since Godot gives these to fragment() alone.
struct Screen {
	vec2 uv;
	float z;
	mat4 projection;
	mat4 view;
	mat4 inverse_projection;
	mat4 inverse_view;
};
