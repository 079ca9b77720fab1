varying float v_translucency;
varying vec4 v_before_sun;
// The sun's share that gets by the plant's own shadows, and 1 to ignore Godot's.
varying vec2 v_own_shadows;

void fragment() {
$surface
#ifdef OWN_LIGHT
	// A level's own ambient light is left as a standard material takes it. light() dims the rest.
	s.occlusion *= leaf_dimming();
#endif
	ALBEDO = to_godot(s.albedo);
	EMISSION = to_godot(s.emission);
	NORMAL = mat3(VIEW_MATRIX) * leaf_calmed(s.normal, v_calm);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	AO = s.occlusion;
	v_translucency = s.translucency;
	v_own_shadows = vec2(s.sunlight * v_sunlight, 0.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	v_before_sun = before_sun(s, CAMERA_POSITION_WORLD, f.position);
	// It places the sun's shadows by vertex, where an impostor would lie in its own.
	v_own_shadows.y = float(s.shadow_shift != vec3(0.0));
#else
	LIGHT_VERTEX += mat3(VIEW_MATRIX) * s.shadow_shift;
#endif
}

void light() {
	vec3 colour = LIGHT_COLOR / PI;
	float skylit = leaf_skylit(u_ambient_light, colour);
	float visible = max(ATTENUATION, v_own_shadows.y) * v_own_shadows.x;
	// A lamp's attenuation includes its falloff, which no light gets through.
	float share = LIGHT_IS_DIRECTIONAL
		? leaf_sun(NORMAL, LIGHT, visible, v_translucency, skylit)
		: leaf_sun(NORMAL, LIGHT, 1.0, v_translucency, 0.0) * ATTENUATION;
	vec3 falling = colour * (share * leaf_dimming());
	vec3 to_sun = LIGHT_IS_DIRECTIONAL ? mat3(INV_VIEW_MATRIX) * LIGHT : vec3(0.0);
#ifdef OWN_LIGHT
	AssetgenSky now = SKY;
	if (dot(to_sun, now.to_sun) > 0.999) {
		now.sunlight = colour;
		vec3 glow = assetgen_sky_through_leaf(now, mat3(INV_VIEW_MATRIX) * -VIEW);
		falling += glow * (v_translucency * visible);
	}
#endif
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	SPECULAR_LIGHT += light_to_add(ALBEDO * falling, to_sun, v_before_sun);
#else
	DIFFUSE_LIGHT += falling;
#endif
}
