void sand_vertex(inout Vertex v) {
    if (u_sand_space == 1) {
        v.carried.w = length(v.axis_x);
    }
}

void sand_surface(Fragment f, inout Surface s) {
    vec3 at = (u_sand_space == 1 ? f.local * f.carried.w : f.position) / u_sand_size + 67.0;
    float pixel = max(length(dFdx(at)), length(dFdy(at)));
    float patches = cover_patches(at, pixel);
    float grains = cover_detail(at, 120.0, pixel);
    float facing = cover_facing(f.normal, s.normal, u_sand_direction);
    float depth = cover_depth(facing, patches, u_sand_amount, u_sand_patchiness);
    float edge = min((depth + 0.1 * grains) / u_sand_softness, cover_let_in(s.exposure, patches));
    // Dust reaches further than the drifts.
    float share = 0.8 * smoothstep(0.0, 1.0, edge) + 0.2 * smoothstep(-1.5, 0.5, edge);
    s.albedo = mix(s.albedo, u_sand_colour.rgb * (1.0 + 0.1 * patches + 0.1 * grains), share);

    float phase = dot(at, vec3(52.0, 0.0, 23.0)) + 5.0 * cover_noise(at * 2.9);
    float ripples = sin(phase) * (1.0 - smoothstep(0.01, 0.04, pixel));
    float rise = u_sand_relief * u_sand_size * smoothstep(0.3, 1.8, edge)
        * (0.012 + 0.003 * ripples);
    vec3 level = normalize(f.normal) * (dot(f.normal, s.normal) < 0.0 ? -1.0 : 1.0);
    s.normal = cover_raised(
        normalize(mix(s.normal, level, share * share)), dFdx(f.position), dFdy(f.position),
        dFdx(rise), dFdy(rise));
    s.roughness = mix(s.roughness, 1.0, share);
    s.metallic *= 1.0 - share;
    s.emission *= 1.0 - share;
}
