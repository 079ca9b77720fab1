// What look_behind needs, since Godot gives these to fragment() alone.
struct Screen {
	vec2 uv;
	float z;
	mat4 inverse_projection;
	mat4 inverse_view;
};
