// Needs skip_vertex_transform.

group_uniforms mesh;
uniform int u_windmap_set = 1;
uniform int u_data_sets = 0;  // UV sets, from the windmap's on
uniform bool u_layered = false;
uniform bool u_tinted = false;  // COLOR is a tint, and not a bake for plain viewers
uniform bool u_has_normal_map = false;
// field.gd sets these on its own copy of the material.
uniform float u_fine_distance = 0.0;  // 0 unless the plant is blades
uniform float u_fullness = 1.0;
uniform float u_least_kept = 1.0;
uniform float u_shadow_distance = 1.0;
uniform float u_leaf_area = 0.0;  // 0 unless a sun casts shadows
uniform float u_plant_height = 1.0;
// For a plant with an impostor: the detail distance, the last level, and 1 on that level.
uniform vec3 u_fade = vec3(0.0);
group_uniforms;

varying vec3 v_world;
varying vec3 v_normal;
varying vec3 v_local;
varying vec3 v_local_normal;
varying vec4 v_tint_and_weight;
varying vec4 v_calm;
varying vec4 v_carried;
varying float v_sunlight;
#ifdef CUT_OUT
varying flat vec2 v_fade;
#endif

// Two UV sets, with zeros for those that the mesh lacks.
vec4 stored_sets(vec4 both, int first) {
	return vec4(first < u_data_sets ? both.xy : vec2(0.0), first + 1 < u_data_sets ? both.zw : vec2(0.0));
}

void vertex() {
	// Godot keeps TEXCOORD_2 to 7 in CUSTOM0 to 2, unflipped.
	vec4 near = CUSTOM0;
	vec4 middle = CUSTOM1;
	vec4 far = CUSTOM2;
	if (u_windmap_set == 1) {
		near = vec4(UV2, CUSTOM0.xy);
		middle = vec4(CUSTOM0.zw, CUSTOM1.xy);
		far = vec4(CUSTOM1.zw, CUSTOM2.xy);
	}
	Vertex v = start_vertex(
		VERTEX, NORMAL, UV,
		MODEL_MATRIX[0].xyz, MODEL_MATRIX[1].xyz, MODEL_MATRIX[2].xyz, MODEL_MATRIX[3].xyz,
		stored_sets(near, 0), stored_sets(middle, 2), stored_sets(far, 4),
		u_layered, TIME, LOOP_SECONDS);
	// The same in the shadow pass, so that blades and their shadows thin out together.
	vec3 camera = MAIN_CAM_INV_VIEW_MATRIX[3].xyz;
	v.eye = camera;
	mat4 projection_rows = transpose(PROJECTION_MATRIX);
	v.clip_x = projection_rows[0] * VIEW_MATRIX;
	v.clip_y = projection_rows[1] * VIEW_MATRIX;
	v.clip_w = projection_rows[3] * VIEW_MATRIX;
	v.tint = u_tinted ? COLOR.rgb : vec3(1.0);
	bool drawn = true;
	float calm = 0.0;
	v_sunlight = 1.0;
	if (u_fine_distance > 0.0) {
		// COLOR.a is the copy's rank. bands.gd has chosen the level for the whole cell.
		float away = distance(v.origin, camera);
		vec3 distances = vec3(1.0, u_fine_distance, u_shadow_distance);
		FieldChoice choice = field_choose(away, COLOR.a, distances, vec2(u_least_kept, 2.0), 0.0);
		FieldShape shape = field_shape(
			choice, away, COLOR.a, distances, u_fullness, u_leaf_area, VERTEX.y / u_plant_height);
		drawn = field_draws(choice, COLOR.a, 0.0, IN_SHADOW_PASS);
		v_sunlight = shape.sunlight;
		calm = shape.calm;
		field_widen(v, shape.widening);
	}
	vec2 fade = vec2(0.0, 1.0);
	if (u_fade.x > 0.0) {
		// Whichever mesh the cell has, it fades out as the last mesh does.
		float level = u_fade.y - 1.0 + u_fade.z;
		fade = field_fade(distance(v.origin, camera), u_fade.x, COLOR.a, level, u_fade.y);
		fade.y = u_fade.z > 0.5 ? fade.y : 1.0;
		drawn = fade.x < fade.y;
	}
#ifdef CUT_OUT
	v_fade = fade;
#endif
	if (drawn) {
		move_vertex(v);
	}
	if (u_fine_distance > 0.0) {
		field_face(v, camera);
	}
	vec3 world = drawn ? v.position : v.origin;
	v_world = world;
	v_normal = v.normal;
	v_local = v.local;
	v_local_normal = v.local_normal;
	v_tint_and_weight = vec4(u_tinted ? COLOR.rgb : vec3(1.0), v.weight);
	v_calm = vec4(normalize(v.axis_y), calm);
	v_carried = v.carried;
	UV = v.uv;
	VERTEX = (VIEW_MATRIX * vec4(world, 1.0)).xyz;
	NORMAL = mat3(VIEW_MATRIX) * v.normal;
}
