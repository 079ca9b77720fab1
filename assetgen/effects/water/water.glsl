// The four waves, which are the same at every vertex.
struct WaterWaves {
    vec4 from_x;
    vec4 from_z;
    vec4 k;
    vec4 rises;
    vec4 swings;
};

WaterWaves water_waves() {
    vec4 sizes = water_sizes(u_water_wave_falloff);
    WaterWaves waves;
    waves.from_x = cos(radians(u_water_wave_directions));
    waves.from_z = -sin(radians(u_water_wave_directions));
    waves.k = water_wavenumbers(sizes, u_water_wave_frequency);
    waves.rises = water_rises(sizes, u_water_wave_amplitude, float(u_water_wave_count));
    waves.swings = water_swings(waves.rises, waves.k, u_water_wave_steepness);
    return waves;
}

// Carries the XZ of the vertex at rest, and its flow in the world.
void water_vertex(inout Vertex v) {
    WaterWaves waves = water_waves();
    vec2 flow = in_world(v, vec3(v.flow.x, 0.0, v.flow.y)).xz / max(length(v.axis_y), 1e-6);
    // A mesh that sways has its stems in these channels.
    flow *= v.weight > 0.0 ? 0.0 : 1.0;
    v.carried = vec4(v.position.xz, flow);
    vec4 angles = water_angles(
        v.position.xz, waves.from_x, waves.from_z, waves.k, u_water_wave_speed, v.seconds, v.period);
    v.position += water_offset(angles, waves.from_x, waves.from_z, waves.rises, waves.swings)
        * (1.0 - water_running(flow));
}

// The factor that caustics put on the colour of the bed at `bed`.
float water_bed_light(Fragment f, vec3 bed, vec2 heading) {
    vec4 uvs = water_uvs(
        bed.xz, heading, u_water_caustics_scale, u_water_caustics_speed, f.seconds, f.period);
    // The bed's own derivatives jump at every silhouette; the surface's do not.
    float footprint = length(fwidth(f.position.xz)) / u_water_caustics_scale;
    float level = log2(0.5 * footprint * float(textureSize(u_water_caustics, 0).x));
    return water_caustics(
        textureLod(u_water_caustics, uvs.xy, level).r,
        textureLod(u_water_caustics, uvs.zw, level).r,
        u_water_caustics_strength, f.position.y - bed.y);
}

void water_surface(Fragment f, inout Surface s) {
    WaterWaves waves = water_waves();
    vec2 heading = vec2(waves.from_x.x, waves.from_z.x);
    Behind straight = look_behind(f, vec2(0.0, 0.0));
    float fade = water_fade(straight.gap, u_water_depth_distance);

    vec4 uvs = water_uvs(
        f.position.xz, heading, u_water_refraction_scale, u_water_refraction_speed,
        f.seconds, f.period);
    vec2 ripple = water_ripple(
        texture(u_normal_map, uvs.xy).rgb, texture(u_normal_map, uvs.zw).rgb,
        u_water_normal_strength, fade);
    uvs = water_uvs(
        f.position.xz, heading, u_water_foam_scale, u_water_foam_speed, f.seconds, f.period);
    float mean_foam = textureLod(u_water_foam, vec2(0.5, 0.5), 16.0).r;
    // Lace, and the rafts that it gathers in.
    vec2 pattern = vec2(texture(u_water_foam, uvs.xy).r, water_rafts(uvs.zw * vec2(1.0, 0.6))) - mean_foam;
    vec4 angles = water_angles(
        f.carried.xy, waves.from_x, waves.from_z, waves.k, u_water_wave_speed, f.seconds, f.period);
    vec3 swell = water_wave_normal(
        angles, fwidth(angles), waves.from_x, waves.from_z,
        waves.rises * waves.k, waves.swings * waves.k);

    float running = water_running(f.carried.zw);
    vec3 flow = vec3(0.0, 0.0, 0.0);
    float churn = 0.0;
    vec2 dx = dFdx(f.position.xz);
    vec2 dy = dFdy(f.position.xz);
    if (running > 0.0) {
        flow = water_local_flow(f);
        vec4 maps = water_carried_maps(f, flow.xy, 0.0, dx, dy, mean_foam)
            + water_carried_maps(f, flow.xy, 1.0, dx, dy, mean_foam);
        vec3 slope = normalize(f.normal);
        // Ribs that stay put part a fall into strands.
        float ribs = water_rafts(f.position.xz / (2.0 * u_water_foam_scale)) - mean_foam;
        churn = water_churn(f.carried.zw, slope) * (1.0 + 2.0 * ribs * length(slope.xz));
        churn = 1.0 - (1.0 - min(churn, 1.0)) * (1.0 - flow.z);
        float still = sqrt(1.0 - running * running);
        // A stream is shallow all over, so its ripples do not wait for deep water.
        float steepness = (2.8 + 4.0 * churn) * u_water_normal_strength * water_fade(straight.gap, 0.3);
        ripple = ripple * still + maps.xy * (steepness * running);
        pattern = pattern * still + maps.zw * running;
        swell = normalize(mix(swell, slope, running));
    }
    vec3 wading = water_wading(f, flow.xy, max(length(dx), length(dy))) * u_water_wake_strength;
    ripple += vec2(-dot(wading.xy, heading), wading.y * heading.x - wading.x * heading.y);
    s.normal = water_normal(swell, ripple, heading);

    Behind bed = look_behind(f, water_refraction(ripple, u_water_refraction_strength));
    if (water_covers(bed.gap, bed.position.y, f.position.y) < 0.5) {
        bed = straight;
    }

    float lace = mean_foam + pattern.x;
    float foam = water_foam(
        lace, pattern.y, water_fade(straight.gap, u_water_foam_amount), u_water_foam_cutoff);
    churn = max(churn, 0.4 * min(wading.z, 1.0));
    foam = max(foam, max(running, min(4.0 * wading.z, 1.0)) * water_rapids(lace, pattern.y, churn));
    // A sheer fall is white all through, where rapids have dark water between their crests.
    float sheer = running * (1.0 - smoothstep(0.5, 0.75, swell.y));
    foam = max(foam, 0.8 * sheer);
    // The water thins to nothing at its edge, so that no line is drawn there.
    float edge = smoothstep(0.0, 0.1, straight.gap);
    foam *= u_water_foam_colour.a;
    vec4 body = water_body(
        u_water_shallow_colour, u_water_deep_colour,
        water_fade(bed.gap, u_water_depth_distance), u_water_foam_colour, foam);
    body = water_aerated(body, u_water_foam_colour, churn * running);
    body.a *= edge;

    // White water is heaped and hollowed, and its crests are lit from behind too.
    float crest = smoothstep(-0.45, 0.45, 0.7 * pattern.x + pattern.y);
    // Its strands run from top to bottom, and the foam rides down them.
    float across = abs(f.carried.z) > abs(f.carried.w) ? f.position.z : f.position.x;
    float strands = water_rafts(vec2(0.4 * across, 0.02 * f.position.y) / u_water_foam_scale) - mean_foam;
    crest = mix(crest, smoothstep(-0.7, 0.7, 1.2 * pattern.x + 0.4 * pattern.y + 1.6 * strands), sheer);
    vec3 heaped = mix(vec3(0.5, 0.63, 0.7), vec3(1.15, 1.15, 1.15), crest);
    s.albedo = body.rgb * body.a * mix(vec3(1.0, 1.0, 1.0), heaped, max(churn, sheer) * foam);
    s.alpha = 1.0;
    s.emission = bed.colour * (water_bed_light(f, bed.position, heading) * (1.0 - body.a));
    s.roughness = 1.0 - u_water_smoothness;
    s.specular = (1.0 - foam) * (1.0 - churn * churn) * edge;
    if (u_water_reflection * u_water_smoothness * s.specular > 0.02) {
        // Waves and ripples at their full tilt would shatter the picture.
        vec3 ray = water_mirrored(normalize(mix(normalize(f.normal), s.normal, 0.25)), f.to_eye);
        s.mirrored = water_reflection(f, ray, 0.006 + 0.04 * s.roughness * s.roughness);
        s.mirrored.a *= u_water_reflection;
    }
    // Light spreads through foam, so a fall is as bright as level water.
    s.normal = normalize(s.normal + vec3(0.0, 2.0 * churn * (1.0 - swell.y), 0.0));
    s.probe = vec4(fade, foam * edge, s.mirrored.a, 0.0);
}
