// The atlas has 7 by 7 pictures, taken from the points of a grid that is folded over the upper
// half of an octahedron. bakes/views.py takes them, and repeats the first three functions.
//
// A forest pays by the fragment, so the vertex stage chooses the two nearest pictures. It passes on
//
//   uv                 the place in the first picture
//   local_normal       the place in the second from its middle, and its number plus half its weight
//   carried.xy         how far depth shifts the first place, or zeros for a small plant
//   carried.z          the same for the second, along X
//   normal             the plant's X axis in XZ, and in Y the rest of that second shift

// The direction from which the picture in this column and row was taken.
vec3 impostor_direction(vec2 cell) {
    vec2 xz = vec2(cell.x + cell.y - 6.0, cell.x - cell.y) / 6.0;
    // Most trees are seen from low down, so its rings lie at 0, 20, 50 and 90 degrees.
    float up = 1.0 - abs(xz.x) - abs(xz.y);
    float elevation = 0.7853982 * up * (1.0 + up);
    xz *= cos(elevation) * inversesqrt(max(dot(xz, xz), 1e-12));
    return vec3(xz.x, sin(elevation), xz.y);
}

// Of any length.
vec3 impostor_right(vec3 towards) {
    return towards.y < 0.999 ? vec3(towards.z, 0.0, -towards.x) : vec3(1.0, 0.0, 0.0);
}

// How far the plant reaches above and below the centre, seen from that direction.
float impostor_half_height(vec3 towards) {
    vec2 seen = u_impostor_extent * vec2(abs(towards.y), length(towards.xz));
    return mix(length(seen), seen.x + seen.y, u_impostor_squareness);
}

// Back along this pass's line of sight through the point: to the camera, or to a shadow's light.
vec3 impostor_to_viewer(Vertex v, vec4 place, bool perspective) {
    float w = dot(v.clip_w, place);
    vec3 sight = cross(
        v.clip_x.xyz * w - v.clip_w.xyz * dot(v.clip_x, place),
        v.clip_y.xyz * w - v.clip_w.xyz * dot(v.clip_y, place));
    sight *= inversesqrt(max(dot(sight, sight), 1e-36));
    // Engines flip the picture's Y as they please. Without perspective, the viewer is above.
    float facing = perspective ? -w * dot(sight, v.clip_w.xyz) : sight.y + 1e-4;
    return facing < 0.0 ? -sight : sight;
}

// The mesh may have been moved, turned and scaled since the bake, as merged copies are. This gives
// the vertex the plant's own origin and axes, and returns its centre. `corner` is -1 or 1.
vec3 impostor_find_plant(inout Vertex v, vec2 corner) {
    vec3 x = v.limb / (0.1 * u_impostor_extent.x);
    vec3 y = v.local_normal * length(x);
    vec3 z = cross(x, v.local_normal);
    vec3 rest = u_impostor_centre + vec3(corner * u_impostor_extent, 0.0);
    vec3 moved = v.local - x * rest.x - y * rest.y - z * rest.z;
    // All four corners must choose the same pictures, so their rounding errors are snapped away.
    float unit = u_impostor_extent.x / 16.0;
    vec3 snapped = v.origin + in_world(v, floor(moved / unit + 0.5) * unit);
    v.origin += in_world(v, moved);
    x = in_world(v, x);
    y = in_world(v, y);
    v.axis_z = in_world(v, z);
    v.axis_x = x;
    v.axis_y = y;
    return snapped + in_world(v, u_impostor_centre);
}

struct ImpostorChoice {
    vec2 first;     // the column and row of the nearest picture
    vec2 second;
    float weight;   // of the second
};

// The second picture has no weight until it is `alike` times as near as the first.
ImpostorChoice impostor_choose(vec3 towards, float alike) {
    // From below, it shows the pictures from the horizon.
    float up = sqrt(0.25 + asin(clamp(towards.y, 0.0, 1.0)) / 0.7853982) - 0.5;
    vec2 xz = towards.xz * ((1.0 - up) / max(abs(towards.x) + abs(towards.z), 1e-6));
    vec2 grid = 3.0 + 3.0 * vec2(xz.x + xz.y, xz.x - xz.y);
    vec2 low = clamp(floor(grid), 0.0, 5.0);
    vec2 past = grid - low;
    // The corners of a triangle of the grid, each with its weight.
    vec3 a = vec3(low, 1.0 - max(past.x, past.y));
    vec3 b = vec3(low + (past.x > past.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)), abs(past.x - past.y));
    vec3 c = vec3(low + 1.0, min(past.x, past.y));
    vec3 more = a.z > b.z ? a : b;
    vec3 less = a.z > b.z ? b : a;
    vec3 first = more.z > c.z ? more : c;
    vec3 second = more.z > c.z ? (less.z > c.z ? less : c) : more;
    // The second fades out before the third takes its place.
    float least = max(alike * first.z, 1.0 - first.z - second.z);
    float weight = max(second.z - least, 0.0);

    ImpostorChoice choice;
    choice.first = first.xy;
    choice.second = second.xy;
    choice.weight = weight / max(first.z - least + weight, 1e-6);
    return choice;
}

// The picture's right as the viewer sees it.
vec3 impostor_seen_right(vec3 taken, vec3 towards) {
    vec3 right = impostor_right(taken);
    return normalize(right - towards * dot(right, towards));
}

// In UV: the place of `at` from the picture's middle, and how far depth shifts it. The line of
// sight meets the crown before the quad, and so elsewhere in each picture.
vec4 impostor_place(vec3 at, vec3 taken, vec3 right, vec3 towards, float height, float parallax) {
    vec3 down = cross(right, towards);
    // Where depth does not make the plant as tall as it should look, stretching does.
    float stretch = mix(impostor_half_height(taken) / height, 1.0, parallax);
    vec2 shift = vec2(dot(taken, right), dot(taken, down)) * (-parallax * u_impostor_cell.y);
    vec2 scale = 1.0 / (7.0 * u_impostor_cell);
    return vec4(vec2(dot(at, right), dot(at, down) * stretch) * scale, shift * scale);
}

void impostor_vertex(inout Vertex v) {
    // At rest the quad wears the picture in column 6 of row 0.
    vec2 corner = sign(7.0 * v.uv - vec2(6.5, 0.5)) * vec2(1.0, -1.0);
    vec4 centre = vec4(impostor_find_plant(v, corner), 1.0);
    bool perspective = dot(v.clip_w.xyz, v.clip_w.xyz) > 0.0;
    vec3 away = impostor_to_viewer(v, centre, perspective);
    vec3 towards = normalize(vec3(
        dot(away, v.axis_x) / dot(v.axis_x, v.axis_x),
        dot(away, v.axis_y) / dot(v.axis_y, v.axis_y),
        dot(away, v.axis_z) / dot(v.axis_z, v.axis_z)) + vec3(0.0, 0.0, 1e-9));
    // In a sun's shadow, or under 4% of the picture's height, one flat picture nearly always does.
    float spanned = 0.5 * u_impostor_cell.y * length(v.axis_y) * length(v.clip_y.xyz);
    float near = perspective ? smoothstep(0.04, 0.08, spanned / abs(dot(v.clip_w, centre))) : 0.0;
    ImpostorChoice choice = impostor_choose(towards, mix(0.9, 0.45, near));
    // Going all the way would thin the outline, where the depth is a guess.
    float parallax = 0.65 * near;

    // The quad lines up with the first picture, and so never reaches into its neighbours.
    vec3 taken = impostor_direction(choice.first);
    vec3 right = impostor_seen_right(taken, towards);
    float height = impostor_half_height(towards);
    vec3 at = right * (corner.x * u_impostor_extent.x) + cross(towards, right) * (corner.y * height);
    vec4 first = impostor_place(at, taken, right, towards, height, parallax);
    vec4 second = vec4(0.0, 0.0, 0.0, 0.0);
    v.local_normal = vec3(0.0, 0.0, 0.0);
    if (choice.weight > 0.0) {
        taken = impostor_direction(choice.second);
        right = impostor_seen_right(taken, towards);
        second = impostor_place(at, taken, right, towards, height, parallax);
        float number = choice.second.x + 8.0 * choice.second.y;
        v.local_normal = vec3(second.xy, number + 0.25 + 0.5 * choice.weight);
    }
    v.local = u_impostor_centre + at;
    v.position = v.origin + in_world(v, v.local);
    v.uv = (choice.first + 0.5) / 7.0 + first.xy;
    v.carried.xyz = vec3(first.zw, second.z);
    v.normal = vec3(v.axis_x.x, second.w, v.axis_x.z);

    v.whole = true;
    v.layered = u_impostor_trunk;
    v.curl = vec2(0.0, 0.0);
    v.rise = v.local.y;
    v.stem = vec3(0.0, v.local.y, 0.0);
    v.weight = 0.9 * clamp(v.local.y / (u_impostor_centre.y + u_impostor_extent.y), 0.0, 1.0);
}

// The UV, within the picture at `middle`, that depth shifts a place from that middle to.
vec2 impostor_shifted(vec2 middle, vec2 place, vec2 shift) {
    float depth = textureLod(u_impostor_depth, middle + clamp(place, -0.07, 0.07), 0.0).r - 0.5;
    return middle + clamp(place + shift * depth, -0.071, 0.071);
}

// It also gives the fragment the plant's normals, for the layers that follow.
void impostor_surface(inout Fragment f, inout Surface s) {
    // Both branches go one way for a whole quad, so reads in them keep their derivatives.
    vec2 uv = f.uv;
    if (f.carried.y != 0.0) {
        vec2 middle = (floor(7.0 * uv) + 0.5) / 7.0;
        uv = impostor_shifted(middle, uv - middle, f.carried.xy);
    }
    vec4 colour = texture(u_texture, uv);
    vec4 normal = texture(u_impostor_normals, uv);  // then 1 for a leaf, and 0 for wood
    vec4 sunlight = texture(u_impostor_sunlight, uv);
    if (f.local_normal.z > 0.0) {
        float number = floor(f.local_normal.z);
        float weight = 2.0 * (f.local_normal.z - number) - 0.5;
        float row = floor(number / 8.0);
        vec2 middle = (vec2(number - 8.0 * row, row) + 0.5) / 7.0;
        uv = impostor_shifted(middle, f.local_normal.xy, vec2(f.carried.z, f.normal.y));
        vec4 other = texture(u_texture, uv);
        float alpha = mix(colour.a, other.a, weight);
        float share = clamp(weight * other.a / max(alpha, 1e-4), 0.0, 1.0);
        colour = vec4(mix(colour.rgb, other.rgb, share), alpha);
        normal = mix(normal, texture(u_impostor_normals, uv), share);
        sunlight = mix(sunlight, texture(u_impostor_sunlight, uv), share);
    }
    s.alpha = colour.a;
    s.alpha_is_coverage = true;
    s.alpha_clip = u_impostor_alpha_clip;
    s.albedo = colour.rgb * u_impostor_tint.rgb * f.tint;
    s.roughness = 1.0;
    s.translucency = u_impostor_translucency * normal.w;

    // Light takes account of the plant's turn, and not of its tilt.
    float inverse_scale = inversesqrt(max(dot(f.normal.xz, f.normal.xz), 1e-12));
    vec2 x = f.normal.xz * inverse_scale;
    vec2 z = vec2(-x.y, x.x);
    vec3 mean = 2.0 * normal.xyz - vec3(1.0, 0.999, 1.0);
    float agreement = dot(mean, mean);
    f.local_normal = mean * inversesqrt(agreement);
    vec2 level = x * f.local_normal.x + z * f.local_normal.z;
    f.normal = vec3(level.x, f.local_normal.y, level.y);
    s.normal = f.normal;
    vec3 to_sun = vec3(dot(f.to_sun.xz, x), f.to_sun.y, dot(f.to_sun.xz, z));
    float reaching = clamp(dot(2.0 * sunlight - 1.0, vec4(to_sun, 1.0)), 0.0, 1.0);
    // What the viewer sees, a sun behind the viewer sees too.
    float behind = max(dot(f.to_eye, f.to_sun), 0.0);
    behind *= behind;
    s.sunlight = mix(1.0, reaching, dot(to_sun, to_sun) * (1.0 - 0.5 * behind * behind));
    // Twigs that face all ways catch less sun than their mean normal would.
    s.sunlight *= mix(min(0.2 + 0.8 * agreement, 1.0), 1.0, normal.w);
    // Its own shadow is cast by a quad through the centre that faces the sun.
    float past = 0.6 * u_impostor_extent.x - dot(f.local - u_impostor_centre, to_sun);
    s.shadow_shift = f.to_sun * (past / inverse_scale);
}
