shader_type spatial;
render_mode skip_vertex_transform, unshaded, cull_disabled;

#include "vertex.gdshaderinc"
#include "stages/grid.gdshaderinc"

void fragment() {
	vec4 lines = grid_stage(v_world, v_normal, v_local, v_local_normal);
	ALBEDO = to_godot(lines.rgb);
	ALPHA = lines.a;
}
