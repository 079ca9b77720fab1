#ifdef OWN_LIGHT
	// Under environment.tscn. Godot's own fog has no layers, and its ambient light no direction.
	AssetgenSky sky_now = SKY;
	IRRADIANCE = vec4(assetgen_sky_ambient(sky_now, s.normal), 1.0);
	// The night's blue and the tone curve, for about the colour that this pixel is going to have.
	vec3 usual_light = sky_now.ambient_above + 0.3 * sky_now.sunlight + 1e-4;
	s.albedo = assetgen_sky_graded(sky_now, s.albedo * usual_light) / usual_light;
	vec3 fog_colour = assetgen_sky_graded(sky_now, assetgen_sky_fog_colour(sky_now, -f.to_eye));
	float fogged = assetgen_sky_fog(sky_now, CAMERA_POSITION_WORLD, f.position);
	vec3 likely = mix(s.albedo * usual_light, fog_colour, fogged) * sky_now.exposure + 1e-4;
	FOG = vec4(fog_colour * assetgen_sky_tone(likely, 1.0) / likely, fogged);
#endif
