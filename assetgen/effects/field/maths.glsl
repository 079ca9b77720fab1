// Fields: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.
// For HLSL, include prelude.hlsl first.
//
// Any prefix of a chunk covers that chunk evenly. So a copy's `rank`, (index + 0.5) / the chunk's
// count, is a ready-made dither: each copy changes at a distance of its own, and no ring forms.
// `away` is the distance from the camera to the copy's root. `across` runs from a blade's spine
// to the vertex. In the vertex stage:
//
//   skip the copy unless field_level(...) is the level being drawn and rank < field_kept(...)
//   position += across * (field_widening(rank, kept) - 1);  then the wind;
//   position += field_edge_on(...)

// A copy's rotation is a unit quaternion, xyzw.
vec3 field_rotate(vec4 rotation, vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// Beyond `detail_distance`, copies go down one level of detail for each doubling of the distance.
float field_level(float away, float detail_distance, float rank, float last_level) {
    return clamp(floor(log2(max(away / detail_distance, 1.0)) + rank), 0.0, last_level);
}

// A plant whose last level is an impostor goes through all its levels in one doubling, and each
// is dithered into the next. `level` shows in the pixels whose noise, 0 to 1, is from x up to y.
vec2 field_fade(float away, float detail_distance, float rank, float level, float last_level) {
    float past = last_level * log2(max(away / detail_distance, 1.0)) + rank - level;
    vec2 ends = vec2(level < last_level ? past - 1.0 : 0.0, level > 0.0 ? past : 1.0);
    return clamp(ends / 0.125, 0.0, 1.0);
}

// The rank at which drawing stops. With `fine_distance` where a blade is a few pixels wide,
// the blades that remain stay that wide on screen, down to one in sixteen.
float field_kept(float away, float fine_distance) {
    return max(fine_distance / max(away, 1e-3), 0.0625);
}

// The factor on a blade's width. Its mean over all ranks is 1, so thinning keeps the coverage.
// The last quarter of those kept narrow to nothing, so none pops.
float field_widening(float rank, float kept) {
    float fade = 0.25 * kept;
    float fading = clamp(1.0 - 0.75 * kept, 0.0, fade);
    float mean = min(0.75 * kept, 1.0) + fading - 0.5 * fading * fading / fade;
    return clamp((kept - rank) / fade, 0.0, 1.0) / mean;
}

// The move across the line of sight that leaves a blade at least `least` of its full width.
vec3 field_edge_on(vec3 across, vec3 normal, vec3 to_eye, float least) {
    vec3 side = cross(cross(normal, across), to_eye);
    side /= max(length(side), 1e-12);
    float seen = dot(across, side);
    return side * ((seen < 0.0 ? -1.0 : 1.0) * max(least * length(across) - abs(seen), 0.0));
}

// 0 nearby, and towards 1 where blades are too fine to tell apart. Blend their normals towards the
// ground's by this much, or each one flashes as it turns.
float field_calm(float away, float fine_distance) {
    return 0.85 * smoothstep(0.3, 2.0, away / fine_distance);
}

// The share of copies, by rank, that cast shadows.
float field_casting(float away, float shadow_distance) {
    return clamp(3.0 - 3.0 * away / shadow_distance, 0.0, 1.0);
}

// The sunlight that the copies which cast no shadow would have let through, so that the field is
// no brighter where shadows end. `leaf_area` is per area of ground; `height` is 0..1 up the plant.
float field_sunlight(float casting, float leaf_area, float height) {
    float above = 1.0 - clamp(height, 0.0, 1.0);
    return exp(-0.5 * leaf_area * above * above * (1.0 - casting));
}
