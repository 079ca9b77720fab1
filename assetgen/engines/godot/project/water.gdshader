shader_type spatial;
render_mode skip_vertex_transform, depth_draw_always;

#include "stages/water.gdshaderinc"

uniform sampler2D u_screen : hint_screen_texture, filter_nearest, repeat_disable;
uniform sampler2D u_depth : hint_depth_texture, filter_nearest, repeat_disable;

varying vec3 v_world;
varying vec4 v_angles;

// In view space. The inverse projection undoes a reversed depth too.
vec3 unprojected(vec2 screen, float depth, mat4 inverse_projection) {
	vec3 device = vec3(screen * 2.0 - 1.0, depth);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	device.z = depth * 2.0 - 1.0;
#endif
	vec4 seen = inverse_projection * vec4(device, 1.0);
	return seen.xyz / seen.w;
}

void vertex() {
	// TIME wraps at 3,600 s.
	WaterVertex wave = water_vertex_stage((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, TIME, 3600.0);
	v_world = wave.position;
	v_angles = wave.angles;
	VERTEX = (VIEW_MATRIX * vec4(wave.position, 1.0)).xyz;
	NORMAL = VIEW_MATRIX[1].xyz;
}

void fragment() {
	// For what all vertices share.
	WaterVertex wave = water_vertex_stage(vec3(0.0), 0.0, 3600.0);
	vec3 under = unprojected(
		SCREEN_UV, textureLod(u_depth, SCREEN_UV, 0.0).r, INV_PROJECTION_MATRIX);
	WaterRipples ripples = water_ripples(
		v_world, v_angles, wave.from_x, wave.from_z, wave.slopes, wave.pinches,
		VERTEX.z - under.z, TIME, 3600.0);
	// The screen's V runs down.
	vec2 aside = clamp(SCREEN_UV + ripples.shift * vec2(1.0, -1.0), vec2(0.0), vec2(1.0));
	vec3 beside = unprojected(aside, textureLod(u_depth, aside, 0.0).r, INV_PROJECTION_MATRIX);
	WaterSurface water = water_surface_stage(
		ripples, v_world,
		vec4(from_godot(textureLod(u_screen, SCREEN_UV, 0.0)).rgb, VERTEX.z - under.z),
		(INV_VIEW_MATRIX * vec4(under, 1.0)).xyz,
		vec4(from_godot(textureLod(u_screen, aside, 0.0)).rgb, VERTEX.z - beside.z),
		(INV_VIEW_MATRIX * vec4(beside, 1.0)).xyz,
		TIME, 3600.0);

	// The bed is lit already. Godot lights the rest, and adds the sky and glints.
	vec3 to_eye = mat3(INV_VIEW_MATRIX) * VIEW;
	vec3 bed = water_lit(water, to_eye, vec3(0.0), vec3(0.0));
	EMISSION = to_godot(bed);
	ALBEDO = to_godot(water_lit(water, to_eye, vec3(1.0), vec3(0.0)) - bed);
	NORMAL = mat3(VIEW_MATRIX) * water.normal;
	ROUGHNESS = mix(1.0 - u_water_smoothness, 1.0, water.foam);
	SPECULAR = 0.35 * u_water_smoothness;
}
