#include "surface.glsl"
#include "effects/coverage.glsl"

struct Layers {
    vec3 main, main_normal, overlay, overlay_normal;
    float mask;
};

void add_layers(inout Layers sum, vec2 uv, vec3 normal, float weight) {
    vec2 under = coverage_uv(uv, u_coverage_main_tiling, u_coverage_main_offset);
    vec2 over = coverage_uv(uv, u_coverage_overlay_tiling, u_coverage_overlay_offset);
    sum.main += weight * texture(u_texture, under).rgb;
    sum.main_normal += weight * mapped_normal(normal, texture(u_normal_map, under).rgb, uv);
    sum.overlay += weight * texture(u_coverage_overlay, over).rgb;
    sum.overlay_normal += weight * mapped_normal(normal, texture(u_coverage_overlay_normal, over).rgb, uv);
    sum.mask += weight * texture(u_coverage_mask, uv * u_coverage_mask_tiling).r;
}

void main() {
#ifndef SHADOW_PASS
    vec3 normal = normalize(v_normal);
    Layers layers = Layers(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
    // A whole triangle takes one branch, so derivatives hold inside it.
    if (coverage_projects(u_coverage_triplanar, dFdx(v_uv_for_slopes), dFdy(v_uv_for_slopes)) > 0.5) {
        vec3 weights = coverage_weights(v_local_normal);
        for (int axis = 0; axis < 3; axis++) {
            add_layers(layers, coverage_plane(v_local, axis), normal, weights[axis]);
        }
    } else {
        add_layers(layers, v_uv_for_slopes, normal, 1.0);
    }
    vec3 bumped = normalize(layers.main_normal);
    float amount = coverage_amount(
        normal, bumped, layers.mask,
        u_coverage_direction, u_coverage_intensity, u_coverage_softness, u_coverage_break_up);
    vec3 albedo = mix(
        layers.main * u_coverage_main_tint.rgb, layers.overlay * u_coverage_overlay_tint.rgb, amount);
    normal = normalize(mix(bumped, normalize(layers.overlay_normal), amount));
    finish_surface(lit_solid(albedo, normal, u_coverage_roughness), albedo, normal);
    if (u_mode == MODE_COVERAGE) o_colour.rgb = srgb_to_linear(vec3(amount));
#endif
}
