// The scene in the water: the mirrored ray is followed across the picture of the opaque scene.

// What a ray that is `depth` from the eye found at a place on screen, as colour times share, and
// that share. The sky has none, and nor has what stands in front of the water.
vec4 water_found(Behind seen, float depth) {
    float share = seen.solid * smoothstep(-0.08 * depth, -0.03 * depth, seen.gap);
    return vec4(seen.colour * share, share);
}

// The colour along the unit vector `ray`, and its share: the rest is the sky's. `blur` is a share
// of the screen's height.
vec4 water_reflection(Fragment f, vec3 ray, float blur) {
    vec4 start = screen_point(f, f.position);
    vec4 stride = screen_point(f, f.position + ray * start.z) - start;
    // To the horizon, or if the ray comes towards the eye, most of the way there.
    vec4 end = start + stride * (stride.z < 0.0 ? min(-0.9 * start.z / stride.z, 200.0) : 200.0);
    vec2 first = start.xy / start.w;
    vec2 path = 0.5 * (end.xy / end.w - first);
    float last = min(0.5 * (1.0 - first.y * sign(path.y)) / max(abs(path.y), 1e-6), 1.0);
    // Depth over W is linear on screen, and so is 1 over W.
    vec2 near = vec2(start.z, 1.0) / start.w;
    vec2 change = vec2(end.z, 1.0) / end.w - near;

    float at = 0.0;
    float depth = start.z;
    float lead = 0.0;
    float aim = 1.0;
    float unhidden = 0.0;
    float backed = 1.0;
    bool hit = false;
    for (int left = 24; left > 0; left--) {
        // Steps begin short, for banks and stones, and the last always reaches the end.
        float usual = (last - at) / max(float(left) - 8.0, 1.0) * min(float(25 - left) / 4.0, 1.0);
        float next = at + (left > 1 ? clamp(aim - at, 0.1 * usual, usual) : usual);
        vec2 here = near + change * next;
        float reached = here.x / here.y;
        Behind seen = look_behind(f, path * next);
        float scene = start.z + seen.gap;
        float ahead = scene - reached;
        // Things count as thicker further on, where their hidden sides matter less.
        float thickness = 0.03 * start.z + 0.1 * abs(seen.gap);
        hit = seen.solid > 0.5 && ahead < 0.0 && scene > min(depth, reached) - thickness;
        if (hit) {
            // On one surface, the crossing lies between the two samples.
            at = lead > 0.0 ? mix(at, next, lead / (lead - ahead)) : next;
            break;
        }
        // The next sample is where the ray is just as far as this thing, which gives it a
        // clean outline however long the steps are.
        float wanted = 1.004 * scene;
        aim = (wanted * near.y - near.x) / (change.x - wanted * change.y);
        aim = ahead > 0.0 && aim > next ? aim : 1.0;
        lead = ahead < thickness ? ahead : 0.0;
        unhidden = seen.gap > 0.0 ? next : unhidden;
        backed = ahead > 0.0 ? seen.solid : backed;
        at = next;
        depth = reached;
        if (at >= last) break;
    }
    // A ray that ends out of sight leaves no hole: it takes what lies furthest along it, unless it
    // was last seen against the sky.
    if (!hit && backed < 0.5) return vec4(0.0, 0.0, 0.0, 0.0);
    vec2 shift = path * (hit ? at : unhidden);
    vec2 spread = vec2(0.25, 1.0) * (blur * min(0.15 + 6.0 * abs(shift.y), 1.0));
    vec4 found = water_found(look_behind(f, shift), start.z)
        + water_found(look_behind(f, shift + spread), start.z)
        + water_found(look_behind(f, shift + spread * vec2(-1.0, 0.5)), start.z)
        + water_found(look_behind(f, shift - spread * 0.5), start.z);
    // Nothing is known above the picture. Rays beside it take its edge, as they seldom go far.
    float inside = smoothstep(0.0, 0.25, 1.0 - (first.y + 2.0 * shift.y) * sign(path.y));
    return vec4(found.rgb / max(found.a, 1e-4), 0.25 * found.a * inside);
}
