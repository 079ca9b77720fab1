shader_type spatial;
render_mode skip_vertex_transform, unshaded;

#include "vertex.gdshaderinc"
#include "stages/grid.gdshaderinc"

void fragment() {
	ALBEDO = to_godot(grid_stage(v_world, v_normal, v_local, v_local_normal).rgb);
}
