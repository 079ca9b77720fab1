#include "surface.glsl"
#include "effects/coverage.glsl"
#include "effects/stages/coverage.glsl"

void main() {
#ifndef SHADOW_PASS
    CoverageSurface covered = coverage_stage(
        v_position, v_normal, v_local, v_local_normal, v_uv_for_slopes);
    covered.albedo *= tint();
    finish_surface(
        lit_solid(covered.albedo, covered.normal, covered.roughness), covered.albedo, covered.normal);
    if (u_mode == MODE_COVERAGE) o_colour.rgb = srgb_to_linear(vec3(covered.amount));
#endif
}
