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

// Beyond the tile round the origin, the map's rows and columns wander, so that no repeat shows.
// The wander is fixed to the ground, so it keeps loops.
vec2 wind_ground_uv(vec2 xz, vec2 heading, float scale) {
    vec2 uv = vec2(dot(xz, heading), dot(xz, vec2(-heading.y, heading.x))) / scale;
    vec2 past = uv - clamp(uv, -0.5, 0.5);
    return uv + vec2(
        0.22 * sin(2.5 * past.y) + 0.4 * sin(0.83 * past.y),
        0.22 * sin(2.7 * past.x + 0.6 * past.y) + 0.4 * sin(0.71 * past.x));
}

// The map is turned into the wind's frame and scrolls along U alone, so any direction loops.
vec2 wind_map_uv(vec2 xz, vec2 heading, float speed, float scale, float seconds, float period) {
    return wind_ground_uv(xz, heading, scale) - vec2(wind_phase(speed / scale, seconds, period), 0.0);
}

// The same in a wind that may change. `travel` is the gusts' travel in tiles, the direction in
// which the map lies, and then 1; or zeros, where no script adds it up.
vec2 wind_steered_uv(
    vec2 xz, float direction, float speed, float scale, vec4 travel, float seconds, float period
) {
    bool steered = travel.w > 0.5;
    vec2 moved = steered ? travel.xy : vec2(wind_phase(speed / scale, seconds, period), 0.0);
    return wind_ground_uv(xz, wind_heading(steered ? travel.z : direction), scale) - moved;
}

vec2 wind_bend(float gust, vec2 heading, float bend_strength, float lean) {
    return heading * ((2.0 * gust - 1.0) * bend_strength + lean);
}

// The same at the scene's `strength`. Past 1 it adds only downwind, as a storm does.
vec2 wind_forced(float gust, vec2 heading, float bend_strength, float lean, float strength) {
    return wind_bend(gust, heading, bend_strength, lean) * clamp(strength, 0.0, 1.0)
        + heading * ((gust * bend_strength + lean) * max(strength - 1.0, 0.0));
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

// The axis that tips things towards the XZ vector `angle`. Hanging parts turn the other way.
vec3 wind_axis(vec2 angle, float hanging) {
    return vec3(angle.y, 0.0, -angle.x) * (1.0 - 2.0 * hanging);
}

// Turns v about `axis`, whose length is `a`, by `a` radians.
vec3 wind_rotate(vec3 v, vec3 axis, float a) {
    float sinc_half = wind_sinc(0.5 * a);
    vec3 aside = cross(axis, v);
    return v + aside * wind_sinc(a) + cross(axis, aside) * (0.5 * sinc_half * sinc_half);
}

vec3 wind_turn(vec3 v, vec2 angle, float hanging) {
    return wind_rotate(v, wind_axis(angle, hanging), length(angle));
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

// Layered wind.
//
// A vertex is its limb's base + limb + stem. Each layer turns about its own start and carries the
// next, so nothing comes loose. A turn is an axis whose length is the angle in radians. Lengths
// are the model's own, so that a scaled copy moves alike. asset/layer_travel.py mirrors the limits.

// The share of a turn that is reached `along` metres out. Half is reached at `midway`.
float layers_share(float along, float midway) {
    return along / (along + midway);
}

// The same for the tangent there, which turns further than the chord.
float layers_slope(float share) {
    return share * (2.0 - share);
}

vec3 layers_limit(vec3 turn, float most) {
    return turn * min(most / max(length(turn), 1e-6), 1.0);
}

float layers_wave(float per_second, float shift, float seconds, float period) {
    return sin(6.2831853 * wind_phase(per_second, seconds, period) + shift);
}

// Three unrelated swings. `shift` must be smooth in space: a hash would tear at float rounding.
vec3 layers_swing(float per_second, vec3 shift, float seconds, float period) {
    return vec3(
        layers_wave(per_second, shift.x, seconds, period),
        layers_wave(per_second * 1.45, shift.y, seconds, period),
        layers_wave(per_second * 0.7, shift.z, seconds, period));
}

vec3 layers_shift(vec3 at) {
    return vec3(
        dot(at, vec3(4.1, 5.3, -2.9)), dot(at, vec3(-3.7, 6.7, 2.3)), dot(at, vec3(2.6, -4.3, 4.7)));
}

// `stir` is how hard the air shakes things. The trunk leans with the gust and rocks about that.
vec3 layers_trunk(
    vec2 bend, vec2 heading, float stir, vec2 xz, float sway, float seconds, float period
) {
    float along = layers_wave(0.45, dot(xz, vec2(0.31, 0.23)), seconds, period);
    float aside = layers_wave(0.28, dot(xz, vec2(-0.19, 0.37)), seconds, period);
    vec2 rocking = (heading * along + vec2(-heading.y, heading.x) * (0.6 * aside)) * (0.3 * stir);
    return layers_limit(wind_axis(bend + rocking, 0.0) * 0.4, 0.2) * sway;
}

// Long branches are stout, so their tips travel little further than those of short ones.
vec3 layers_branch(
    vec2 bend, vec2 push, float stir, vec3 base, float along, float sway, float seconds, float period
) {
    vec3 swing = layers_swing(0.55, layers_shift(base), seconds, period) * (0.36 * stir);
    vec3 blown = (wind_axis(bend, 0.0) * 0.3 + swing) * (sway / (1.0 + 0.4 * along));
    return layers_limit(blown + wind_axis(push, 0.0) * 0.3, 0.22);
}

// Shorter leaves shake through a wider angle.
vec3 layers_leaf(float stir, vec3 anchor, float along, float flutter, float seconds, float period) {
    vec3 swing = layers_swing(2.1, layers_shift(anchor), seconds, period);
    return swing * (min(2.0 * stir, 1.0) * 0.5 * flutter / (1.0 + 2.0 * along));
}

// Waves run down a vine, so that its tip trails.
vec3 layers_vine(float stir, vec3 anchor, float along, float flutter, float seconds, float period) {
    vec3 swing = layers_swing(0.7, 0.3 * layers_shift(anchor) - 1.3 * along, seconds, period);
    return swing * (min(2.0 * stir, 1.0) * 0.24 * sqrt(flutter) / (1.0 + along));
}

// A stem that curves through `angle` has a shorter chord.
float layers_chord(float angle, float share) {
    return 1.0 - angle * angle * share * share * (1.0 - share) / 6.0;
}
