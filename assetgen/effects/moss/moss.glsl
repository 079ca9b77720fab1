void moss_vertex(inout Vertex v) {
    if (u_moss_space == 1) {
        v.carried.w = length(v.axis_x);
    }
}

void moss_surface(Fragment f, inout Surface s) {
    vec3 at = (u_moss_space == 1 ? f.local * f.carried.w : f.position) / u_moss_size;
    float pixel = max(length(dFdx(at)), length(dFdy(at)));
    float cushions = cover_detail(at, 13.0, pixel);
    float tufts = cover_detail(at, 37.0, pixel);
    float shoots = cover_detail(at, 95.0, pixel);
    float facing = cover_facing(f.normal, s.normal, u_moss_direction);
    float depth = cover_depth(facing, cover_patches(at, pixel), u_moss_amount, u_moss_patchiness);
    // Tufts stand out beyond the edge, which frays it.
    float edge = (depth + 0.1 * cushions + 0.1 * tufts + 0.07 * shoots) / u_moss_softness;
    float share = smoothstep(0.0, 0.7, edge);
    float body = smoothstep(0.0, 1.6, edge);

    float lush = 0.3 * cover_noise(at * 2.3 + 5.0) + 0.2 * cushions + 0.2 * tufts + 0.22 * shoots;
    vec3 green = mix(
        u_moss_colour.rgb, u_moss_tip_colour.rgb, clamp(0.12 + 0.38 * body + lush, 0.0, 1.0));
    // The surface is damp and stained a little way beyond the moss.
    vec3 stain = mix(vec3(1.0, 1.0, 1.0), vec3(0.62, 0.68, 0.48), smoothstep(-0.9, 0.3, edge));
    s.albedo = mix(s.albedo * stain, green, share);

    float rise = u_moss_relief * u_moss_size * body
        * (0.022 + 0.011 * cushions + 0.004 * tufts + 0.001 * shoots);
    s.normal = cover_raised(s.normal, dFdx(f.position), dFdy(f.position), dFdx(rise), dFdy(rise));
    s.roughness = mix(s.roughness, 1.0, share);
    s.metallic *= 1.0 - share;
    s.emission *= 1.0 - share;
}
