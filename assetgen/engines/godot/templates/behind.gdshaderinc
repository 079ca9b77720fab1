uniform sampler2D u_screen : hint_screen_texture, filter_nearest, repeat_disable;
uniform sampler2D u_depth : hint_depth_texture, filter_nearest, repeat_disable;

vec4 screen_point(Fragment f, vec3 position) {
	vec4 seen = f.screen.view * vec4(position, 1.0);
	vec4 clip = f.screen.projection * seen;
	return vec4(clip.x, clip.y * sign(f.screen.projection[1][1]), -seen.z, clip.w);
}

Behind look_behind(Fragment f, vec2 shift) {
	// The projection says which way the screen's V runs.
	vec2 at = clamp(f.screen.uv + shift * vec2(1.0, sign(f.screen.projection[1][1])), vec2(0.0), vec2(1.0));
	vec3 device = vec3(at * 2.0 - 1.0, textureLod(u_depth, at, 0.0).r);
	float solid = float(device.z > 0.0 && device.z < 1.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	device.z = device.z * 2.0 - 1.0;
#endif
	// The inverse projection undoes a reversed depth too.
	vec4 seen = f.screen.inverse_projection * vec4(device, 1.0);
	seen /= seen.w;
	vec3 colour = from_godot(textureLod(u_screen, at, 0.0)).rgb;
	return Behind(colour, f.screen.z - seen.z, (f.screen.inverse_view * seen).xyz, solid);
}
