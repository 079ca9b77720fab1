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

void water_vertex(inout Vertex v) {
    WaterWaves waves = water_waves();
    v.carried = water_angles(
        v.position.xz, waves.from_x, waves.from_z, waves.k, u_water_wave_speed, v.seconds, v.period);
    v.position += water_offset(v.carried, waves.from_x, waves.from_z, waves.rises, waves.swings);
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
    vec3 swell = water_wave_normal(
        f.carried, fwidth(f.carried), waves.from_x, waves.from_z,
        waves.rises * waves.k, waves.swings * waves.k);
    s.normal = water_normal(swell, ripple, heading);

    Behind bed = look_behind(f, water_refraction(ripple, u_water_refraction_strength));
    if (water_covers(bed.gap, bed.position.y, f.position.y) < 0.5) {
        bed = straight;
    }

    uvs = water_uvs(
        f.position.xz, heading, u_water_foam_scale, u_water_foam_speed, f.seconds, f.period);
    float pattern = texture(u_water_foam, uvs.xy).r;
    float foam = water_foam(
        pattern, 0.5 * fwidth(pattern), water_fade(straight.gap, u_water_foam_amount),
        u_water_foam_cutoff, u_water_foam_colour.a);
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
