// Wind: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.
// For HLSL, include prelude.hlsl first. All positions and directions are in world space, +Y up.
//
// A bend is an XZ vector whose length is in quarter turns. In the vertex stage:
//
//   anchor  = mix(position - stem, the origin of the instance, unison)
//   heading = wind_heading(direction)
//   gust    = red channel, at mip 0, of the map at wind_map_uv(anchor.xz, ...)
//   bend    = wind_limit(wind_bend(gust, ...) + wind_tremble(gust, ...), max_bend)
//   position += wind_offset(stem, curl, bend, ...);  normal = wind_normal(normal, curl, bend, ...)

// 0..1 through a cycle, with the rate snapped to whole cycles per period so that motion loops.
float wind_phase(float per_second, float seconds, float period) {
    float cycles = per_second > 0.0 ? max(floor(per_second * period + 0.5), 1.0) : 0.0;
    return fract(fract(seconds / period) * cycles);
}

vec2 wind_heading(float direction) {
    return vec2(cos(radians(direction)), -sin(radians(direction)));
}

// The map is turned into the wind's frame and scrolls along U alone, so any direction loops.
vec2 wind_map_uv(vec2 xz, vec2 heading, float speed, float scale, float seconds, float period) {
    vec2 across = vec2(-heading.y, heading.x);
    float travelled = wind_phase(speed / scale, seconds, period);
    return vec2(dot(xz, heading) / scale - travelled, dot(xz, across) / scale);
}

vec2 wind_bend(float gust, vec2 heading, float bend_strength, float lean) {
    return heading * ((2.0 * gust - 1.0) * bend_strength + lean);
}

// Flutter is a bend too, so it keeps lengths. Still air has none.
vec2 wind_tremble(
    float gust, vec2 xz, vec2 heading, float flutter, float speed, float seconds, float period
) {
    float along = sin(6.2831853 * wind_phase(1.25, seconds, period) - dot(xz, vec2(4.1, 2.3)));
    float aside = sin(6.2831853 * wind_phase(1.75, seconds, period) + dot(xz, vec2(-2.9, 4.7)));
    vec2 across = vec2(-heading.y, heading.x);
    return (heading * along + across * aside) * (0.16 * flutter * gust * min(speed, 1.0));
}

vec2 wind_limit(vec2 bend, float most) {
    return bend * min(most / max(length(bend), 1e-6), 1.0);
}

// The chord of an arc over its length. GPUs' sines are too coarse to divide near zero.
float wind_sinc(float a) {
    return a < 0.3 ? 1.0 - a * a * (1.0 / 6.0 - a * a / 120.0) : sin(a) / max(a, 0.3);
}

// Tips v towards the XZ vector `angle` by its length in radians. Hanging parts turn the other way.
vec3 wind_turn(vec3 v, vec2 angle, float hanging) {
    vec3 axis = vec3(angle.y, 0.0, -angle.x) * (1.0 - 2.0 * hanging);
    float a = length(angle);
    float sinc_half = wind_sinc(0.5 * a);
    vec3 aside = cross(axis, v);
    return v + aside * wind_sinc(a) + cross(axis, aside) * (0.5 * sinc_half * sinc_half);
}

// The wind adds to the curl that a strand has at rest; together they stop at a quarter turn.
vec2 wind_total(vec2 curl, vec2 bend) {
    return wind_limit(curl + bend, max(length(curl), 1.0));
}

// Straightens the strand's rest arc and bends it again as a tighter or looser arc of equal length.
vec3 wind_offset(
    vec3 stem, vec2 curl, vec2 bend, float weight, float hanging, float vertical_bend
) {
    vec2 rest = curl * (1.5707963 * weight);
    vec2 bent = wind_total(curl, bend) * (1.5707963 * weight);
    float chord = wind_sinc(length(bent)) / wind_sinc(length(rest));
    vec3 offset = wind_turn(wind_turn(stem, -rest, hanging), bent, hanging) * chord - stem;
    // Hanging parts lift whatever the sign, so that one material can hold both kinds.
    float lift = offset.y * abs(vertical_bend);
    float dip = max(-offset.y * vertical_bend, -max(stem.y, 0.0));
    return vec3(offset.x, hanging > 0.5 ? lift : dip, offset.z);
}

// An arc's tangent turns twice as far as its chord.
vec3 wind_normal(vec3 normal, vec2 curl, vec2 bend, float weight, float hanging) {
    float turn = 3.1415927 * weight;
    vec3 straight = wind_turn(normal, -curl * turn, hanging);
    return wind_turn(straight, wind_total(curl, bend) * turn, hanging);
}
