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

// The ripples' XY and the foam, each less its mean, in one copy of the maps that rides the flow.
// `dx` and `dy` are the screen-space derivatives of the XZ position.
vec3 water_carried_maps(Fragment f, float copy, vec2 dx, vec2 dy, float mean_foam) {
    vec4 current = water_current(f.carried.zw, copy, f.seconds, f.period);
    vec2 xz = f.position.xz - current.xy;
    vec2 offset = vec2(current.w, 3.0 * current.w);
    float tile = u_water_refraction_scale;
    vec2 ripple = textureGrad(u_normal_map, xz / tile + offset, dx / tile, dy / tile).xy;
    // Fast water draws its foam out into streaks.
    tile = 0.7 * u_water_foam_scale;
    vec2 smear = 0.02 * f.carried.zw;
    float foam = 0.0;
    for (int tap = -2; tap <= 2; tap++) {
        vec2 uv = (xz + smear * float(tap)) / tile + offset;
        foam += textureGrad(u_water_foam, uv, dx / tile, dy / tile).r - mean_foam;
    }
    return vec3(ripple.x - 0.5, ripple.y - 0.5, 0.27 * foam) * current.z;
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
    float pattern = texture(u_water_foam, uvs.xy).r;
    vec4 angles = water_angles(
        f.carried.xy, waves.from_x, waves.from_z, waves.k, u_water_wave_speed, f.seconds, f.period);
    vec3 swell = water_wave_normal(
        angles, fwidth(angles), waves.from_x, waves.from_z,
        waves.rises * waves.k, waves.swings * waves.k);

    float running = water_running(f.carried.zw);
    float churn = 0.0;
    vec2 dx = dFdx(f.position.xz);
    vec2 dy = dFdy(f.position.xz);
    if (running > 0.0) {
        float mean_foam = textureLod(u_water_foam, vec2(0.5, 0.5), 16.0).r;
        vec3 maps = water_carried_maps(f, 0.0, dx, dy, mean_foam)
            + water_carried_maps(f, 1.0, dx, dy, mean_foam);
        float still = sqrt(1.0 - running * running);
        // A stream is shallow all over, so its ripples do not wait for deep water.
        float steepness = 2.8 * u_water_normal_strength * water_fade(straight.gap, 0.3);
        ripple = ripple * still + maps.xy * (steepness * running);
        pattern = mean_foam + (pattern - mean_foam) * still + maps.z * running;
        vec3 slope = normalize(f.normal);
        swell = normalize(mix(swell, slope, running));
        churn = water_churn(f.carried.zw, slope);
    }
    s.normal = water_normal(swell, ripple, heading);

    Behind bed = look_behind(f, water_refraction(ripple, u_water_refraction_strength));
    if (water_covers(bed.gap, bed.position.y, f.position.y) < 0.5) {
        bed = straight;
    }

    float foam = water_foam(
        pattern, 0.5 * fwidth(pattern), water_fade(straight.gap, u_water_foam_amount),
        u_water_foam_cutoff, u_water_foam_colour.a);
    foam = max(foam, running * water_rapids(pattern, churn, u_water_foam_colour.a));
    vec4 body = water_body(
        u_water_shallow_colour, u_water_deep_colour,
        water_fade(bed.gap, u_water_depth_distance), u_water_foam_colour, foam);

    s.albedo = body.rgb * body.a;
    s.alpha = 1.0;
    s.emission = bed.colour * (water_bed_light(f, bed.position, heading) * (1.0 - body.a));
    s.roughness = 1.0 - u_water_smoothness;
    s.specular = 1.0 - foam;
    s.probe = vec4(fade, foam, 0.0, 0.0);
}
