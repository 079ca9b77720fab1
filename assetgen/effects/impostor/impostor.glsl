// The atlas has 7 by 7 pictures, taken from the points of a grid that is folded over the upper
// half of an octahedron. bakes/views.py takes them, and repeats the first three functions.

// The direction from which the picture in this column and row was taken.
vec3 impostor_direction(vec2 cell) {
    vec2 xz = vec2(cell.x + cell.y - 6.0, cell.x - cell.y) / 6.0;
    // Most trees are seen from low down, so its rings lie at 0, 20, 50 and 90 degrees.
    float up = 1.0 - abs(xz.x) - abs(xz.y);
    float elevation = 0.7853982 * up * (1.0 + up);
    xz *= cos(elevation) / max(length(xz), 1e-6);
    return vec3(xz.x, sin(elevation), xz.y);
}

vec3 impostor_right(vec3 towards) {
    float level = length(towards.xz);
    return level > 1e-4 ? vec3(towards.z, 0.0, -towards.x) / level : vec3(1.0, 0.0, 0.0);
}

// How far the plant reaches above and below the centre, seen from that direction.
float impostor_half_height(vec3 towards) {
    vec2 seen = u_impostor_extent * vec2(abs(towards.y), length(towards.xz));
    return mix(length(seen), seen.x + seen.y, u_impostor_squareness);
}

// Back along this pass's line of sight through the point: to the camera, or to a shadow's light.
vec3 impostor_to_viewer(Vertex v, vec4 place) {
    float w = dot(v.clip_w, place);
    vec3 sight = cross(
        v.clip_x.xyz * w - v.clip_w.xyz * dot(v.clip_x, place),
        v.clip_y.xyz * w - v.clip_w.xyz * dot(v.clip_y, place));
    sight /= max(length(sight), 1e-30);
    // Engines flip the picture's Y as they please. Without perspective, the viewer is above.
    float facing = dot(v.clip_w.xyz, v.clip_w.xyz) > 0.0 ? -w * dot(sight, v.clip_w.xyz) : sight.y + 1e-4;
    return facing < 0.0 ? -sight : sight;
}

// The mesh may have been moved, turned and scaled since the bake, as merged copies are. This gives
// the vertex the plant's own origin and axes. `corner` is -1 or 1 along X and Y.
void impostor_find_plant(inout Vertex v, vec2 corner) {
    vec3 x = v.limb / (0.1 * u_impostor_extent.x);
    float scale = length(x);
    // The normal gives the tilt. `card` in bakes/views.py says where it points at rest.
    vec3 side = v.local_normal - x * (dot(v.local_normal, x) / (scale * scale));
    vec2 tilt = normalize(vec2(1.0 + 0.4 * corner.y, 0.4));
    side = normalize(side) * scale;
    vec3 y = side * tilt.x - cross(x, side) * (tilt.y / scale);
    vec3 z = cross(x, y) / scale;
    vec3 rest = u_impostor_centre + vec3(corner * u_impostor_extent, 0.0);
    v.origin += in_world(v, v.local - x * rest.x - y * rest.y - z * rest.z);
    x = in_world(v, x);
    y = in_world(v, y);
    v.axis_z = in_world(v, z);
    v.axis_x = x;
    v.axis_y = y;
}

void impostor_vertex(inout Vertex v) {
    // At rest the quad wears the picture in column 6 of row 0.
    vec2 corner = sign(7.0 * v.uv - vec2(6.5, 0.5)) * vec2(1.0, -1.0);
    impostor_find_plant(v, corner);
    vec3 away = impostor_to_viewer(v, vec4(v.origin + in_world(v, u_impostor_centre), 1.0));
    vec3 towards = normalize(vec3(
        dot(away, v.axis_x) / dot(v.axis_x, v.axis_x),
        dot(away, v.axis_y) / dot(v.axis_y, v.axis_y),
        dot(away, v.axis_z) / dot(v.axis_z, v.axis_z)) + vec3(0.0, 0.0, 1e-9));
    vec3 right = impostor_right(towards);
    corner *= vec2(u_impostor_extent.x, impostor_half_height(towards));
    v.local = u_impostor_centre + right * corner.x + cross(towards, right) * corner.y;
    v.position = v.origin + in_world(v, v.local);
    // Only its derivatives are used, which are those of a place in the atlas.
    v.uv = 0.5 + corner / (7.0 * u_impostor_cell);
    v.local_normal = towards;
    v.normal = normalize(v.axis_y);
    v.carried.xyz = v.axis_x;
    v.whole = true;
    v.layered = u_impostor_trunk;
    v.curl = vec2(0.0, 0.0);
    v.rise = v.local.y;
    v.stem = vec3(0.0, v.local.y, 0.0);
    v.weight = 0.9 * clamp(v.local.y / (u_impostor_centre.y + u_impostor_extent.y), 0.0, 1.0);
}

// A sum over the pictures, each times its weight. All but alpha is also weighted by alpha.
struct ImpostorSum {
    vec4 colour;
    vec4 normal;    // then 1 for a leaf, and 0 for wood
    vec4 sunlight;
    float depth;
};

// Where `at`, in the picture's own metres, lies in the atlas. Filtering stays within the picture.
vec2 impostor_uv(vec2 cell, vec2 at, vec2 inside) {
    return (cell + 0.5 + clamp(at / u_impostor_cell, -inside, inside)) / 7.0;
}

// `at` is on the quad, from its centre. `level` is the atlas's mip level.
void impostor_add(
    inout ImpostorSum sum, vec2 cell, float weight, vec3 at, vec3 towards, float level, float near
) {
    if (weight > 0.0) {
        vec3 taken = impostor_direction(cell);
        vec3 right = impostor_right(taken);
        vec3 down = cross(right, taken);
        vec2 inside = max(0.5 - 3.5 * exp2(level) / vec2(textureSize(u_texture, 0)), 0.0);
        vec2 seen = vec2(dot(at, right), dot(at, down));
        float depth = 0.0;
        if (near > 0.0) {
            // The line of sight meets the crown before the quad, and so elsewhere in each picture.
            // Going all the way would thin its outline, where the depth is a guess.
            float stored = textureLod(u_impostor_depth, impostor_uv(cell, seen, inside), 0.0).r;
            depth = 0.65 * near * ((stored - 0.5) * u_impostor_cell.y - dot(at, taken));
            seen += depth * vec2(dot(towards, right), dot(towards, down));
        }
        vec2 uv = impostor_uv(cell, seen, inside);
        vec4 colour = textureLod(u_texture, uv, level);
        float share = weight * colour.a;
        if (share > 0.0) {
            sum.colour += vec4(colour.rgb, 1.0) * share;
            sum.normal += textureLod(u_impostor_normals, uv, level - 1.0) * share;
            sum.sunlight += textureLod(u_impostor_sunlight, uv, level - 1.0) * share;
            sum.depth += depth * share;
        }
    }
}

// It also moves the fragment from the quad to the plant, for the layers that follow.
void impostor_surface(inout Fragment f, inout Surface s) {
    vec3 towards = normalize(f.local_normal);
    vec3 at = f.local - u_impostor_centre;
    vec2 size = vec2(textureSize(u_texture, 0));
    float texels = max(length(f.uv_dx * size), length(f.uv_dy * size));
    float level = clamp(log2(max(texels, 1e-6)) - 0.3, 0.0, log2(size.y / 28.0));
    // 1 where the plant spans 64 pixels, and 0 at 24, where one picture does with no depth.
    float near = smoothstep(24.0, 64.0, size.y / (7.0 * max(texels, 1e-6)));

    // From below, it shows the pictures from the horizon.
    float up = sqrt(0.25 + asin(clamp(towards.y, 0.0, 1.0)) / 0.7853982) - 0.5;
    vec2 xz = towards.xz * ((1.0 - up) / max(abs(towards.x) + abs(towards.z), 1e-6));
    vec2 grid = 3.0 + 3.0 * vec2(xz.x + xz.y, xz.x - xz.y);
    vec2 first = clamp(floor(grid), 0.0, 5.0);
    vec2 past = grid - first;
    vec2 second = first + (past.x > past.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
    vec3 weights = vec3(1.0 - max(past.x, past.y), abs(past.x - past.y), min(past.x, past.y));
    // Dropping the faintest pictures, gradually, is sharper and saves their reads.
    weights = max(weights - mix(0.85, 0.5, near) * max(weights.x, max(weights.y, weights.z)), 0.0);
    weights /= weights.x + weights.y + weights.z;

    ImpostorSum sum;
    sum.colour = vec4(0.0, 0.0, 0.0, 0.0);
    sum.normal = sum.colour;
    sum.sunlight = sum.colour;
    sum.depth = 0.0;
    impostor_add(sum, first, weights.x, at, towards, level, near);
    impostor_add(sum, second, weights.y, at, towards, level, near);
    impostor_add(sum, first + 1.0, weights.z, at, towards, level, near);
    float each = 1.0 / max(sum.colour.a, 1e-6);

    float scale = length(f.carried.xyz);
    vec3 axis_x = f.carried.xyz / scale;
    vec3 axis_y = normalize(f.normal);
    vec3 axis_z = cross(axis_x, axis_y);
    vec3 normal = 2.0 * each * sum.normal.xyz - vec3(1.0, 0.999, 1.0);
    vec3 to_sun = vec3(dot(f.to_sun, axis_x), dot(f.to_sun, axis_y), dot(f.to_sun, axis_z));
    vec4 sunlight = 2.0 * each * sum.sunlight - 1.0;
    // What the viewer sees, a sun behind the viewer sees too.
    float behind = max(dot(towards, to_sun), 0.0);

    s.albedo = sum.colour.rgb * each * u_impostor_tint.rgb * f.tint;
    s.alpha = sum.colour.a;
    s.alpha_is_coverage = true;
    s.alpha_clip = u_impostor_alpha_clip;
    s.normal = normalize(axis_x * normal.x + axis_y * normal.y + axis_z * normal.z);
    s.roughness = 1.0;
    s.translucency = u_impostor_translucency * each * sum.normal.w;
    float reaching = clamp(dot(sunlight.xyz, to_sun) + sunlight.w, 0.0, 1.0);
    s.sunlight = mix(1.0, reaching, dot(to_sun, to_sun) * (1.0 - 0.6 * pow(behind, 8.0)));
    // Its own shadow is cast by a quad through the centre that faces the sun.
    s.shadow_shift = f.to_sun * (scale * (0.6 * u_impostor_extent.x - dot(at, to_sun)));

    vec3 met = towards * (sum.depth * each);
    f.local += met;
    f.position += (axis_x * met.x + axis_y * met.y + axis_z * met.z) * scale;
    f.local_normal = normalize(normal);
    f.normal = s.normal;
}
