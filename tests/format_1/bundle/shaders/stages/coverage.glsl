// The fragment stage of a covered surface. Needs coverage.glsl and the bump stage.

struct CoverageLayers {
    vec3 bare;
    vec3 bare_normal;
    vec3 overlay;
    vec3 overlay_normal;
    float mask;
};

struct CoverageSurface {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float amount;
};

void coverage_add(inout CoverageLayers sum, vec3 position, vec3 normal, vec2 uv, float weight) {
    vec2 under = coverage_uv(uv, u_coverage_main_tiling, u_coverage_main_offset);
    vec2 over = coverage_uv(uv, u_coverage_overlay_tiling, u_coverage_overlay_offset);
    sum.bare += weight * texture(u_texture, under).rgb;
    sum.bare_normal += weight * bump_normal(position, normal, texture(u_normal_map, under).rgb, uv);
    sum.overlay += weight * texture(u_coverage_overlay, over).rgb;
    sum.overlay_normal += weight
        * bump_normal(position, normal, texture(u_coverage_overlay_normal, over).rgb, uv);
    sum.mask += weight * texture(u_coverage_mask, uv * u_coverage_mask_tiling).r;
}

// `local` is in the object's own space. The result's normal is in the world.
CoverageSurface coverage_stage(
    vec3 world, vec3 world_normal, vec3 local, vec3 local_normal, vec2 uv
) {
    vec3 normal = normalize(world_normal);
    vec3 none = vec3(0.0, 0.0, 0.0);
    CoverageLayers layers;
    layers.bare = none;
    layers.bare_normal = none;
    layers.overlay = none;
    layers.overlay_normal = none;
    layers.mask = 0.0;
    // A whole triangle takes one branch, so derivatives hold inside it.
    if (coverage_projects(u_coverage_triplanar, dFdx(uv), dFdy(uv)) > 0.5) {
        vec3 weights = coverage_weights(local_normal);
        coverage_add(layers, world, normal, coverage_plane(local, 0), weights.x);
        coverage_add(layers, world, normal, coverage_plane(local, 1), weights.y);
        coverage_add(layers, world, normal, coverage_plane(local, 2), weights.z);
    } else {
        coverage_add(layers, world, normal, uv, 1.0);
    }
    vec3 bumped = normalize(layers.bare_normal);
    CoverageSurface covered;
    covered.amount = coverage_amount(
        normal, bumped, layers.mask,
        u_coverage_direction, u_coverage_intensity, u_coverage_softness, u_coverage_break_up);
    covered.albedo = mix(
        layers.bare * u_coverage_main_tint.rgb, layers.overlay * u_coverage_overlay_tint.rgb,
        covered.amount);
    covered.normal = normalize(mix(bumped, normalize(layers.overlay_normal), covered.amount));
    covered.roughness = u_coverage_roughness;
    return covered;
}
