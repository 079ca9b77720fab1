shader_type spatial;
render_mode skip_vertex_transform;

#include "vertex.gdshaderinc"
#include "stages/coverage.gdshaderinc"

void fragment() {
	CoverageSurface covered = coverage_stage(v_world, v_normal, v_local, v_local_normal, UV);
	ALBEDO = to_godot(covered.albedo);
	NORMAL = mat3(VIEW_MATRIX) * covered.normal;
	ROUGHNESS = covered.roughness;
}
