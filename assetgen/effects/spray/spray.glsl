// Carries the height over the water in the puff's radii, its thickness, and its age.
void spray_vertex(inout Vertex v) {
    vec3 up = vec3(0.0, 1.0, 0.0);
    vec2 corner = (2.0 * v.uv - 1.0) * vec2(1.0, -1.0);
    float own = clamp(v.custom.x, 0.0, 4.0);
    float radius = own * length(v.axis_y);
    // At rest the square stands on the water.
    vec3 foot = v.position
        - in_world(v, cross(up, v.local_normal) * corner.x + up * (corner.y + 1.0)) * own;
    float age = fract(wind_phase(1.0 / u_spray_life, v.seconds, v.period) + v.custom.y);
    // It bursts out, and then hangs in the air.
    float gone = age * (2.0 - age);
    vec3 centre = foot + (up * (0.15 + u_spray_rise * age) + v.normal * (u_spray_drift * gone)) * radius;

    float away = max(distance(v.eye, centre), 1e-4);
    vec3 to_eye = (v.eye - centre) / away;
    vec3 right = normalize(vec3(to_eye.z + 1e-4, 0.0, -to_eye.x));
    float turn = 40.0 * v.custom.y + age * sin(90.0 * v.custom.y);
    vec2 turned = corner * cos(turn) + vec2(-corner.y, corner.x) * sin(turn);
    vec3 outward = (right * turned.x + cross(to_eye, right) * turned.y) * mix(0.5, 1.0, gone);
    // It stands in for the front of a ball, so the fall behind it cuts no line through it.
    v.position = centre + (outward + 0.6 * to_eye) * radius;
    v.normal = up;

    float near = smoothstep(0.8, 2.5, away / max(radius, 1e-4));
    float thickness = smoothstep(0.0, 0.12, age) * (1.0 - age * age) * near;
    // A low fall raises only a breath of it.
    thickness *= mix(0.45, 1.0, smoothstep(0.5, 2.0, own));
    v.carried = vec4((v.position.y - foot.y) / max(radius, 1e-4), thickness, age, 0.0);
}

void spray_surface(Fragment f, inout Surface s) {
    // Its thin parts go first, so it frays as it fades.
    float body = clamp(s.alpha * 1.3 - 0.3 * f.carried.z, 0.0, 1.0);
    s.alpha = u_spray_colour.a * body * clamp(f.carried.y, 0.0, 1.0) * smoothstep(0.0, 0.2, f.carried.x);
    // Drops scatter all the light that falls on them, where a leaf keeps some.
    s.albedo *= 1.25 * u_spray_colour.rgb;
    s.normal = vec3(0.0, 1.0, 0.0);
    s.translucency = 0.3;
}
