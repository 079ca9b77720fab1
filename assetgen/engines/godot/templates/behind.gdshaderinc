uniform sampler2D u_screen : hint_screen_texture, filter_nearest, repeat_disable;
uniform sampler2D u_depth : hint_depth_texture, filter_nearest, repeat_disable;

Behind look_behind(Fragment f, vec2 shift) {
	// The screen's V runs down.
	vec2 at = clamp(f.screen.uv + shift * vec2(1.0, -1.0), vec2(0.0), vec2(1.0));
	vec3 device = vec3(at * 2.0 - 1.0, textureLod(u_depth, at, 0.0).r);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	device.z = device.z * 2.0 - 1.0;
#endif
	// The inverse projection undoes a reversed depth too.
	vec4 seen = f.screen.inverse_projection * vec4(device, 1.0);
	seen /= seen.w;
	vec3 colour = from_godot(textureLod(u_screen, at, 0.0)).rgb;
	return Behind(colour, f.screen.z - seen.z, (f.screen.inverse_view * seen).xyz);
}
