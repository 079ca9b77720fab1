void floating_vertex(inout Vertex v) {
    vec4 sizes = water_sizes(u_floating_wave_falloff);
    vec4 from_x = cos(radians(u_floating_wave_directions));
    vec4 from_z = -sin(radians(u_floating_wave_directions));
    vec4 k = water_wavenumbers(sizes, u_floating_wave_frequency);
    vec4 rises = water_rises(sizes, u_floating_wave_amplitude, float(u_floating_wave_count));
    vec4 swings = water_swings(rises, k, u_floating_wave_steepness);
    vec4 angles = water_angles(
        v.position.xz, from_x, from_z, k, u_floating_wave_speed, v.seconds, v.period);
    vec3 up = water_wave_normal(
        angles, vec4(0.0, 0.0, 0.0, 0.0), from_x, from_z, rises * k, swings * k);
    v.position += water_offset(angles, from_x, from_z, rises, swings);
    // The small turn that takes +Y to the wave's normal.
    v.normal = normalize(v.normal + cross(vec3(up.z, 0.0, -up.x), v.normal));
}
