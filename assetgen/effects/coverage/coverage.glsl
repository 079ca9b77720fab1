struct CoverageLayers {
    vec3 bare;
    vec3 bare_normal;
    vec3 overlay;
    vec3 overlay_normal;
    float mask;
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

void coverage_surface(Fragment f, inout Surface s) {
    vec3 normal = normalize(f.normal);
    vec3 none = vec3(0.0, 0.0, 0.0);
    CoverageLayers layers;
    layers.bare = none;
    layers.bare_normal = none;
    layers.overlay = none;
    layers.overlay_normal = none;
    layers.mask = 0.0;
    // A whole triangle takes one branch, so derivatives hold inside it.
    if (coverage_projects(u_coverage_triplanar, f.uv_dx, f.uv_dy) > 0.5) {
        vec3 weights = coverage_weights(f.local_normal);
        coverage_add(layers, f.position, normal, coverage_plane(f.local, 0), weights.x);
        coverage_add(layers, f.position, normal, coverage_plane(f.local, 1), weights.y);
        coverage_add(layers, f.position, normal, coverage_plane(f.local, 2), weights.z);
    } else {
        coverage_add(layers, f.position, normal, f.uv, 1.0);
    }
    vec3 bumped = normalize(layers.bare_normal);
    // A fall spreads snow round the side that it faces, and a thaw draws it back to the top.
    float fall = u_coverage_seasonal ? max(u_weather_cover, 0.0) : 0.0;
    float thaw = u_coverage_seasonal ? max(-u_weather_cover, 0.0) : 0.0;
    float amount = (1.0 - smoothstep(0.8, 1.0, thaw)) * coverage_amount(
        normal, bumped, layers.mask, u_coverage_direction * (1.0 + fall - 0.45 * thaw),
        mix(u_coverage_intensity, max(u_coverage_intensity, 0.3), fall), u_coverage_softness,
        u_coverage_break_up);
    s.albedo = f.tint * mix(
        layers.bare * u_coverage_main_tint.rgb, layers.overlay * u_coverage_overlay_tint.rgb,
        amount);
    s.normal = normalize(mix(bumped, normalize(layers.overlay_normal), amount));
    s.roughness = u_coverage_roughness;
    s.probe.x = amount;
}
