// The vertex work of all but water. Needs skip_vertex_transform.

#include "stages/plant.gdshaderinc"

group_uniforms mesh;
uniform int u_windmap_set = 0;  // 0 for no wind
uniform bool u_layered = false;
// field.gd sets these on its own copy of the material.
uniform float u_fine_distance = 0.0;  // 0 unless the plant is blades
uniform float u_fullness = 1.0;
group_uniforms;

varying vec3 v_world;
varying vec3 v_normal;
varying vec3 v_local;
varying vec3 v_local_normal;
varying vec3 v_tint;
varying vec4 v_calm;
varying float v_weight;

void vertex() {
	mat3 axes = mat3(MODEL_MATRIX);
	vec3 origin = MODEL_MATRIX[3].xyz;
	// The same in the shadow pass, so that blades and their shadows thin out together.
	vec3 camera = MAIN_CAM_INV_VIEW_MATRIX[3].xyz;
	vec3 across = vec3(0.0);
	vec3 wider = vec3(0.0);
	bool drawn = true;
	v_calm = vec4(normalize(axes[1]), 0.0);
	if (u_fine_distance > 0.0) {
		// COLOR.a is the copy's rank, and CUSTOM3 runs from the blade's spine.
		float away = distance(origin, camera);
		vec3 distances = vec3(1.0, u_fine_distance, 1.0);
		FieldChoice choice = field_choose(away, COLOR.a, distances, vec2(0.0, 2.0), 0.0);
		FieldShape shape = field_shape(choice, away, COLOR.a, distances, u_fullness, 0.0, 0.0);
		drawn = field_draws(choice, COLOR.a, 0.0, false);
		wider = CUSTOM3.xyz * (shape.widening - 1.0);
		across = axes * CUSTOM3.xyz * shape.widening;
		v_calm = vec4(normalize(axes[1]), shape.calm);
	}
	vec3 world = axes * (VERTEX + wider) + origin;
	vec3 facing = normalize(MODEL_NORMAL_MATRIX * NORMAL);
	v_weight = 0.0;
	if (u_windmap_set > 0) {
		// Godot keeps TEXCOORD_2 to 7 in CUSTOM0 to 2, unflipped.
		vec4 near = CUSTOM0;
		vec4 middle = CUSTOM1;
		vec4 last = CUSTOM2;
		if (u_windmap_set == 1) {
			near = vec4(UV2, CUSTOM0.xy);
			middle = vec4(CUSTOM0.zw, CUSTOM1.xy);
			last = vec4(CUSTOM1.zw, CUSTOM2.xy);
		}
		last = u_layered ? last : vec4(0.0);
		// TIME wraps at 3,600 s.
		PlantVertex bent = plant_stage(
			world, facing, axes[0], axes[1], axes[2], origin, wider,
			near.xy, near.zw, middle.xy, middle.zw, last.xy, last.zw, u_layered, TIME, 3600.0);
		world = bent.position;
		facing = bent.normal;
		v_weight = near.x;
	}
	if (u_fine_distance > 0.0) {
		world = drawn ? world + field_facing(across, facing, camera - world) : origin;
	}
	v_world = world;
	v_normal = facing;
	v_local = VERTEX;
	v_local_normal = NORMAL;
	v_tint = COLOR.rgb;
	VERTEX = (VIEW_MATRIX * vec4(world, 1.0)).xyz;
	NORMAL = mat3(VIEW_MATRIX) * facing;
}
