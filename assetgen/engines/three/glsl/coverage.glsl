#include <assetgen/coverage_maths>
#include <assetgen/coverage_stage>

Surface surface_here() {
    CoverageSurface covered = coverage_stage(v_world, v_world_normal, v_local, v_local_normal, v_uv);
    return Surface(vec4(covered.albedo * v_tint, 1.0), covered.normal, covered.roughness);
}
