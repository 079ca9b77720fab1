// Ground: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.
// For HLSL, include prelude.hlsl first. pattern.py has the noise in NumPy.

// Two numbers in 0..1 for a pair of whole numbers. Products stay small enough to be exact in a
// float, so every GPU gives the same.
vec2 ground_hash(vec2 cell) {
    vec2 own = cell - 251.0 * floor((cell + 0.5) / 251.0);
    float mixed = own.x * (own.x * 17.0 + 59.0) + own.y * (own.y * 29.0 + own.x * 7.0 + 113.0);
    // Less 509, which the last line cannot tell. It keeps that line's halves from being rounded off.
    mixed -= 1021.0 * floor((mixed + 0.5) / 1021.0) + 509.0;
    vec2 pair = mixed * (mixed * vec2(7.0, 11.0) + vec2(5.0, 3.0)) + own.yx * 37.0;
    return (pair - 509.0 * floor((pair + 0.5) / 509.0)) / 509.0;
}

// Two smooth noises in -1..1, with bumps about 1 across.
vec2 ground_noise(vec2 at) {
    vec2 turned = vec2(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x);
    vec2 cell = floor(turned);
    vec2 t = smoothstep(0.0, 1.0, turned - cell);
    vec2 upper = mix(ground_hash(cell), ground_hash(cell + vec2(1.0, 0.0)), t.x);
    vec2 lower = mix(ground_hash(cell + vec2(0.0, 1.0)), ground_hash(cell + 1.0), t.x);
    return mix(upper, lower, t.y) * 2.0 - 1.0;
}

// That noise with `frequency` bumps a unit, fading out before they are as small as a pixel.
vec2 ground_mottle(vec2 at, float pixel, float frequency) {
    return ground_noise(at * frequency) * (1.0 - smoothstep(0.25, 1.0, pixel * frequency));
}

// How much of a layer shows over what is below. Where its weight is near a half the higher of the
// two wins, so stones stand out of soil and sand lies between them.
float ground_over(float weight, float height, float height_below, float softness) {
    float lead = 2.0 * weight - 1.0;
    lead *= 0.3 + (0.7 + softness) * lead * lead;
    return smoothstep(-softness, softness, lead + height - height_below);
}

// The shares of the views along X, Y and Z. A view at a slant gets none, and is not read.
vec3 ground_planes(vec3 normal) {
    vec3 facing = abs(normal) * vec3(1.0, 1.15, 1.0);
    vec3 shares = max(facing - max(facing.x, max(facing.y, facing.z)) + 0.16, 0.0);
    shares *= shares;
    return shares / (shares.x + shares.y + shares.z);
}

// Moves an edge by `noise`, but leaves a weight of 0 or 1 as it is.
float ground_ragged(float weight, float noise) {
    float held = clamp(weight, 0.0, 1.0);
    return clamp(held + 2.0 * noise * held * (1.0 - held), 0.0, 1.0);
}

// Multiplies a green to make it lush at -1 and dry at 1.
vec3 ground_dryness(float dryness) {
    vec3 end = dryness > 0.0 ? vec3(1.6, 1.2, 1.15) : vec3(0.55, 0.72, 0.85);
    return mix(vec3(1.0, 1.0, 1.0), end, min(abs(dryness), 1.2));
}
