// The vertex stage of water. Needs water.glsl.

// Interpolate `angles`. The four after it are the same for every vertex.
struct WaterVertex {
    vec3 position;
    vec4 angles;
    vec4 from_x;
    vec4 from_z;
    vec4 slopes;
    vec4 pinches;
};

// `position` is in the world, and so is the result.
WaterVertex water_vertex_stage(vec3 position, float seconds, float period) {
    vec4 sizes = water_sizes(u_water_wave_falloff);
    vec4 k = water_wavenumbers(sizes, u_water_wave_frequency);
    vec4 rises = water_rises(sizes, u_water_wave_amplitude, float(u_water_wave_count));
    vec4 swings = water_swings(rises, k, u_water_wave_steepness);
    WaterVertex wave;
    wave.from_x = cos(radians(u_water_wave_directions));
    wave.from_z = -sin(radians(u_water_wave_directions));
    wave.angles = water_angles(
        position.xz, wave.from_x, wave.from_z, k, u_water_wave_speed, seconds, period);
    wave.slopes = rises * k;
    wave.pinches = swings * k;
    wave.position = position + water_offset(wave.angles, wave.from_x, wave.from_z, rises, swings);
    return wave;
}
