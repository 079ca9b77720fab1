// Ripples round whatever wades in the water.

// XY tilts the normal along X and Z, and Z is how much the water is stirred up, 0 to 1.
// `footprint` is the pixel's width in metres.
vec3 water_wading(Fragment f, vec2 flow, float footprint) {
    float phase = water_phases(vec4(1.6, 0.0, 0.0, 0.0), f.seconds, f.period).x;
    vec3 sum = vec3(0.0, 0.0, 0.0);
    for (int i = 0; i < interactor_count(); i++) {
        vec4 sphere = interactor_sphere(i);
        sum += water_rings(f.position - sphere.xyz, sphere.w, flow, phase, footprint)
            * min(interactor_power(i), 1.5);
    }
    if (push_reaches(f.position)) {
        sum += water_wake(push_trodden(trail_stamp(f.position), f.position.y), phase, footprint);
    }
    return sum;
}
