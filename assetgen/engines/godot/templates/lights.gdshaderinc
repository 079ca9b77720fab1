// What light() cannot read of the level, from lights.gd.
uniform vec3 u_ambient_light = vec3(1000.0);
uniform vec3 u_to_sun = vec3(0.0, 1.0, 0.0);

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// Compatibility draws a sun that casts shadows in a pass of its own, and adds that to the picture
// in sRGB, where dim light counts for far more. We hand it only as much as makes the sum right.

// The direction to that sun, and its true energy over the one that it has. Zeros without one.
uniform vec4 u_added_sun = vec4(0.0);
uniform vec3 u_light_before_sun = vec3(0.0);
uniform vec4 u_fog = vec4(0.0);  // Colour and density

// The pixel as the first pass leaves it, and the share of it that the fog lets through.
vec4 before_sun(Surface s, vec3 eye, vec3 point) {
#ifdef OWN_LIGHT
	AssetgenSky now = SKY;
	float clear = 1.0 - assetgen_sky_fog(now, eye, point);
	vec3 fog = assetgen_sky_fog_colour(now, normalize(point - eye));
	vec3 ambient = assetgen_sky_ambient(now, s.normal);
#else
	float clear = exp(-distance(eye, point) * u_fog.a);
	vec3 fog = u_fog.rgb;
	vec3 ambient = u_light_before_sun;
#endif
	return vec4(mix(fog, s.emission + s.albedo * ambient * s.occlusion, clear), max(clear, 1e-3));
}

// `to_light` is in the world, and `reflected` is what the pixel should gain from it.
vec3 light_to_add(vec3 reflected, vec3 to_light, vec4 before) {
	if (dot(to_light, u_added_sun.xyz) < 0.999) {
		return reflected;
	}
	vec3 after = before.rgb + reflected * u_added_sun.w * before.a;
	vec3 rise = to_godot(after) - to_godot(before.rgb);
	// Godot's curve here has no straight foot.
	return pow((max(rise, 0.0) + 0.055) / 1.055, vec3(2.4)) / before.a;
}
#endif
