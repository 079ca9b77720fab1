// The heaviest fall stops short of plastering the walls.
float snow_amount() {
    float covered = weather_covered(u_snow_amount, u_weather_cover);
    return min(covered, mix(u_snow_amount, covered, 0.45));
}

// How much of its thickness a cap has. It melts away before bare patches open under it.
float snow_heaped() {
    return smoothstep(0.34, 0.5, snow_amount());
}

void snow_vertex(inout Vertex v) {
    if (u_snow_faceted) {
        // At rest, or a leaf would blink between white and bare as it sways.
        vec3 normal = cover_at_rest(v.local_normal, v.axis_x, v.axis_y, v.axis_z);
        v.carried.w = dot(normal, u_snow_direction) / max(length(u_snow_direction), 1e-6);
    } else if (u_snow_space == 1) {
        v.carried.w = length(v.axis_x);
    }
    if (u_snow_cap) {
        // A cap's U is the vertex's share of the thickness, and V the thickness it was built with.
        v.position.y += v.uv.x * (u_snow_thickness * snow_heaped() - v.uv.y);
    }
}

void snow_surface(Fragment f, inout Surface s) {
    vec3 at = (u_snow_space == 1 ? f.local * f.carried.w : f.position) / u_snow_size + 31.0;
    // One spot of the pattern, and so none.
    at = u_snow_faceted ? vec3(0.0, 0.0, 0.0) : at;
    float pixel = max(length(dFdx(at)), length(dFdy(at)));
    float patches = cover_patches(at, pixel);
    float drifts = cover_noise(at * 0.9) + 0.25 * cover_detail(at, 2.7, pixel);
    float crumbs = cover_detail(at, 23.0, pixel);
    float facing = cover_facing(f.normal, s.normal, u_snow_direction);
    if (u_snow_faceted) {
        facing = dot(f.normal, s.normal) < 0.0 ? -f.carried.w : f.carried.w;
    }
    float depth = cover_depth(facing, patches, snow_amount(), u_snow_patchiness);
    float edge = u_snow_cap ? 9.0 : (depth + 0.04 * crumbs) / u_snow_softness;
    edge = min(edge, cover_let_in(s.exposure, patches + 0.2 * crumbs));
    float share = smoothstep(0.0, 1.0, edge);

    // Thin snow is bluer, and its rim shades what lies beside it.
    float body = smoothstep(0.0, 3.0, edge);
    vec3 white = u_snow_colour.rgb * mix(vec3(0.84, 0.9, 0.98), vec3(1.0, 1.0, 1.0), body);
    s.albedo = mix(s.albedo * (1.0 - 0.2 * smoothstep(-1.2, 0.2, edge)), white, share);

    vec3 level = normalize(f.normal) * (dot(f.normal, s.normal) < 0.0 ? -1.0 : 1.0);
    float rise = body * (0.08 * u_snow_thickness + u_snow_size * (0.07 * drifts + 0.0007 * crumbs));
    s.normal = cover_raised(
        normalize(mix(s.normal, level, share)), dFdx(f.position), dFdy(f.position),
        dFdx(rise), dFdy(rise));
    s.roughness = mix(s.roughness, 0.8, share);
    s.metallic *= 1.0 - share;
    s.translucency *= 1.0 - 0.5 * share;
    s.emission *= 1.0 - share;
    if (u_snow_cap) {
        s.alpha = step(0.002, u_snow_thickness * snow_heaped());
    }
}
