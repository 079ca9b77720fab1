// Push: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.
// For HLSL, include prelude.hlsl first. All positions are in world space, +Y up.
//
// A push is a bend, as in wind.glsl. It is read at the anchor, so a whole strand shares one:
//
//   live    = the sum of push_bend(anchor, ...) over the interactors
//   trodden = push_trodden(the trail map at push_trail_uv(anchor.xz, ...), anchor.y)
//   bend    = wind_limit(wind_bend(...) + wind_tremble(...) + push_join(live, trodden), max_bend)
//
// The trail map is four floats a texel, unfiltered, and 0 where nothing has trodden. Each texel
// holds the push_stamp of the footprint with the lowest push_rank there.

vec2 push_away(vec2 offset) {
    return offset / max(length(offset), 1e-5);
}

float push_falloff(float share) {
    return 1.0 - smoothstep(0.0, 1.0, share);
}

vec2 push_bend(vec3 anchor, vec3 centre, float radius, float power) {
    vec3 offset = anchor - centre;
    return push_away(offset.xz) * (push_falloff(length(offset) / radius) * power);
}

// `risen` is a footprint's age over the recovery time. It counts as distance, so a trail closes
// from its edges and no two footprints ever swap ranks. `clearance` is the footprint's height above
// the ground, which keeps a bird from wiping out the trail below it. 1 or more leaves no mark.
float push_rank(vec2 xz, vec3 centre, float radius, float risen, float clearance) {
    return length(vec3(xz - centre.xz, clearance)) / radius + risen;
}

// The bend at the footprint's own height, that height, and how far above and below it reaches.
vec4 push_stamp(vec2 xz, vec3 centre, float radius, float power, float risen) {
    vec2 offset = xz - centre.xz;
    float left = radius * max(1.0 - risen, 0.0);
    vec2 bend = push_away(offset) * (push_falloff(length(offset) / radius + risen) * power);
    return vec4(bend, centre.y, sqrt(max(left * left - dot(offset, offset), 0.0)));
}

// The map is a square of `side` metres, from its corner of lowest X and Z.
vec2 push_trail_uv(vec2 xz, vec2 corner, float side) {
    return (xz - corner) / side;
}

vec2 push_trodden(vec4 stamp, float height) {
    return stamp.xy * push_falloff(abs(height - stamp.z) / max(stamp.w, 1e-5));
}

// An interactor stands on its own newest footprint, and must not count twice.
vec2 push_join(vec2 live, vec2 trodden) {
    vec2 both = live + trodden;
    return both * min(max(length(live), length(trodden)) / max(length(both), 1e-6), 1.0);
}
