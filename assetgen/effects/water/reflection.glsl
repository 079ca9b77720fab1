// The scene in the water: the mirrored ray is followed across the picture of the opaque scene.

// The scene round a place on screen, and how much of it is not sky. Small gaps between leaves are
// closed, or they would sparkle. What stands in front of the water, at `depth`, counts for little.
vec4 water_blurred(Fragment f, vec2 shift, float blur, float depth) {
    vec4 sum = vec4(0.0, 0.0, 0.0, 0.0);
    float total = 0.0;
    for (int tap = 0; tap < 6; tap++) {
        float along = float(tap) / 2.5 - 1.0;
        Behind seen = look_behind(f, shift + vec2(0.4 * sin(2.4 * float(tap)), along) * blur);
        float weight = 0.02 + smoothstep(-0.08 * depth, -0.03 * depth, seen.gap);
        sum += vec4(seen.colour, 1.0) * (weight * seen.solid);
        total += weight;
    }
    return vec4(sum.rgb / max(sum.a, 1e-4), smoothstep(0.0, 0.75, sum.a / total));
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
    for (int left = 16; left > 0; left--) {
        // Steps begin short, for banks and stones, and the last always reaches the end.
        float usual = (last - at) / max(float(left) - 5.0, 1.0) * min(float(17 - left) / 4.0, 1.0);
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
        backed = ahead > 0.0 ? mix(backed, seen.solid, 0.6) : backed;
        at = next;
        depth = reached;
        if (at >= last) break;
    }
    // Above the picture nothing is known. Its top, folded over, stands in for a little way, and
    // then gives way to the sky. Rays beside it take its edge, as they seldom go far.
    float over = (first.y + 2.0 * path.y) * sign(path.y) - 1.0;
    float known = 1.0 - smoothstep(0.0, 1.2, over);
    // A ray that ends out of sight leaves no hole: it takes what lies furthest along it, unless it
    // was last seen against the sky.
    vec2 shift = path * (hit ? at : unhidden);
    if (hit) {
        known = max(known, smoothstep(0.0, 0.5, 1.0 - (first.y + 2.0 * shift.y) * sign(path.y)));
    } else {
        shift.y -= 0.15 * max(over, 0.0) * sign(path.y);
        known *= smoothstep(0.02, 0.3, backed);
    }
    vec4 found = water_blurred(f, shift, blur * min(0.15 + 4.0 * abs(shift.y), 1.5), start.z);
    return vec4(found.rgb, found.a * known);
}
