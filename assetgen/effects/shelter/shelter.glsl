// bakes/shelter.py makes the map and the sites, and says how both are packed.

// A node's own space differs from engine to engine, so `local` becomes the whole model's.
void shelter_vertex(inout Vertex v) {
    vec2 whole = floor(v.site + 0.5);
    vec2 plan = floor(whole / 512.0);
    vec2 rest = whole - 512.0 * plan;
    float fine = floor(rest.y / 16.0);
    float height = 1.0 - (32.0 * rest.x + fine) / 16383.0;
    v.local = u_shelter_corner + u_shelter_size * vec3(plan.x / 8191.0, height, plan.y / 8191.0);
    // Snow that is fixed to the object has left the node's scale here, to bring `local` to metres.
    if (abs(v.carried.w / length(v.axis_x) - 1.0) < 1e-5) {
        v.carried.w = 1.0;
    }
    // A copy that is tipped over has lost its roof. The normal's length carries that, which saves
    // every other material a varying.
    float upright = (rest.y - 16.0 * fine) / 7.0 - 1.0;
    vec3 standing = cover_at_rest(v.local_normal, v.axis_x, v.axis_y, v.axis_z);
    float tipped = smoothstep(0.45, 0.8, abs(standing.y - upright));
    v.local_normal = normalize(v.local_normal) * (1.0 + tipped);
}

// Heights are in texels. The map is read at a texel's centre, since its bits cannot be blended.
float shelter_at(vec2 texel, vec2 sides, float height, float tallest) {
    vec3 bytes = floor(255.0 * textureLod(u_shelter_roofs, (texel + 0.5) / sides, 0.0).rgb + 0.5);
    float fine = floor(bytes.g / 16.0);
    float roof = (16.0 * bytes.r + fine) / 4095.0 * tallest;
    float drift = (bytes.g - 16.0 * fine) / 15.0;
    drift *= 1.0 - smoothstep(6.0, 8.0, abs(height - bytes.b / 255.0 * tallest));
    float open = max(1.0 - smoothstep(4.0, 6.0, roof - height), drift);
    // Shut counts as -1, so that the blend ends at the texel's side and none seeps past a thin wall.
    return open + smoothstep(0.0, 0.06, open) - 1.0;
}

void shelter_surface(Fragment f, inout Surface s) {
    vec2 sides = vec2(textureSize(u_shelter_roofs, 0));
    vec2 at = (f.local.xz - u_shelter_mapped.xy) / u_shelter_mapped.z - 0.5;
    at = clamp(at, vec2(0.0, 0.0), max(sides - 1.001, 0.0));
    vec2 first = floor(at);
    vec2 t = at - first;
    float tallest = u_shelter_size.y / u_shelter_mapped.z;
    float height = (f.local.y - u_shelter_corner.y) / u_shelter_mapped.z;
    float north = mix(
        shelter_at(first, sides, height, tallest),
        shelter_at(first + vec2(1.0, 0.0), sides, height, tallest), t.x);
    float south = mix(
        shelter_at(first + vec2(0.0, 1.0), sides, height, tallest),
        shelter_at(first + vec2(1.0, 1.0), sides, height, tallest), t.x);
    float upright = clamp(2.0 - length(f.local_normal), 0.0, 1.0);
    s.exposure *= mix(1.0, max(mix(north, south, t.y), 0.0), u_shelter_strength * upright);
}
