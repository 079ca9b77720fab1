// The stages work in linear colour. Compatibility gives a shader its colours, textures and screen
// as sRGB, and expects sRGB back, so there these convert. Elsewhere they do nothing.

vec4 from_godot(vec4 colour) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 curved = pow((max(colour.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
	return vec4(mix(colour.rgb / 12.92, curved, step(0.04045, colour.rgb)), colour.a);
#else
	return colour;
#endif
}

vec3 to_godot(vec3 colour) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 curved = 1.055 * pow(max(colour, 0.0), vec3(1.0 / 2.4)) - 0.055;
	return mix(colour * 12.92, curved, step(0.0031308, colour));
#else
	return colour;
#endif
}
