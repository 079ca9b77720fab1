// Godot 3: each column runs our vertex() on one vertex, and each row holds one number of the result.
uniform sampler2D columns;

vec4 given(int column, int row) {
	return texelFetch(columns, ivec2(column, row), 0);
}

void fragment() {
	int column = int(UV.x * float(textureSize(columns, 0).x));
	vec3 our_VERTEX = given(column, 0).xyz;
	vec3 our_NORMAL = given(column, 1).xyz;
	vec2 our_UV2 = given(column, 2).zw;
	vec4 our_CUSTOM0 = given(column, 3);
	vec4 our_CUSTOM1 = given(column, 4);
	vec4 our_CUSTOM2 = given(column, 5);
	vec4 our_CUSTOM3 = vec4(0.0);
	vec4 our_COLOR = vec4(1.0);
	mat4 our_MODEL_MATRIX = mat4(given(column, 6), given(column, 7), given(column, 8), given(column, 9));
	mat3 our_MODEL_NORMAL_MATRIX = transpose(inverse(mat3(our_MODEL_MATRIX)));
	mat4 our_VIEW_MATRIX = mat4(1.0);
	mat4 our_MAIN_CAM_INV_VIEW_MATRIX = mat4(1.0);
	float our_TIME = given(column, 0).w;
	// BODY
	int row = int(UV.y * 6.0);
	vec3 pick = vec3(equal(ivec3(row % 3), ivec3(0, 1, 2)));
	// 24 bits for -8 to 8.
	int steps = int((dot(row < 3 ? our_VERTEX : our_NORMAL, pick) + 8.0) * 1048576.0);
	COLOR = vec4(vec3(ivec3(steps / 65536, steps / 256 % 256, steps % 256)) / 255.0, 1.0);
}
