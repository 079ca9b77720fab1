shader_type spatial;
render_mode skip_vertex_transform;

#include "vertex.gdshaderinc"
#include "stages/plain.gdshaderinc"

void fragment() {
	vec3 bumped = bump_normal(v_world, normalize(v_normal), texture(u_normal_map, UV).rgb, UV);
	vec4 colour = from_godot(texture(u_texture, UV)) * from_godot(u_plain_tint);
	ALBEDO = to_godot(colour.rgb * v_tint);
	NORMAL = mat3(VIEW_MATRIX) * bumped;
	ROUGHNESS = u_plain_roughness;
}
