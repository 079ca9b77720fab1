// Blades grow on five lattices that are fixed in the level, each twice as coarse as the last, one
// to a cell. A window of 256 by 256 cells follows the camera over each, so coarser ones reach
// further. All that is known of a blade comes from its cell, so it stays put as the window moves.
//
// The mesh is a patch of 16 by 16 blades, and `custom` is a blade's cell in it. Every copy stands
// in the middle of the maps. Its tint, in 128ths from 120 on, is its column and row in the window,
// and its lattice. The `land` map has 16 bits of height in red and green, and density in blue.

struct MeadowLand {
    float height;
    float density;
    vec2 slope;
};

// Height and density at the centre of a texel.
vec2 meadow_texel(vec2 texel, vec2 texels) {
    vec2 inside = clamp(texel, vec2(0.0, 0.0), texels - 1.0);
    vec3 bytes = floor(textureLod(u_meadow_land, (inside + 0.5) / texels, 0.0).rgb * 255.0 + 0.5);
    return vec2(((bytes.r * 256.0 + bytes.g) / 65535.0 - 0.5) * u_meadow_rise, bytes.b / 255.0);
}

// Blended here, as a GPU's filter is too coarse for a height in two bytes.
MeadowLand meadow_land(vec2 uv) {
    vec2 texels = vec2(textureSize(u_meadow_land, 0));
    vec2 corner = floor(uv * texels - 0.5);
    vec2 t = uv * texels - 0.5 - corner;
    vec2 a = meadow_texel(corner, texels);
    vec2 b = meadow_texel(corner + vec2(1.0, 0.0), texels);
    vec2 c = meadow_texel(corner + vec2(0.0, 1.0), texels);
    vec2 d = meadow_texel(corner + vec2(1.0, 1.0), texels);
    vec2 blended = mix(mix(a, b, t.x), mix(c, d, t.x), t.y);
    MeadowLand land;
    land.height = blended.x;
    // Beside a bare texel there may be a wall, a drop or no ground.
    land.density = min(min(a.y, b.y), min(c.y, d.y)) > 0.0 ? blended.y : 0.0;
    land.slope = 0.5 * vec2(b.x - a.x + d.x - c.x, c.x - a.x + d.x - b.x) * texels / u_meadow_box.zw;
    return land;
}

// Two more numbers in 0..1 for a cell, from the two before.
vec2 meadow_next(vec2 cell, vec2 before) {
    return ground_hash(cell.yx + floor(before * 509.0 + 0.5));
}

vec2 meadow_turned(vec2 xz, vec2 heading) {
    return vec2(heading.y * xz.x + heading.x * xz.y, heading.y * xz.y - heading.x * xz.x);
}

vec3 meadow_posed(vec3 own, vec2 heading, vec2 lean) {
    vec2 turned = meadow_turned(own.xz, heading);
    return wind_turn(vec3(turned.x, own.y, turned.y), lean, 0.0);
}

void meadow_vertex(inout Vertex v) {
    vec3 slot = floor(v.tint * 128.0 + 0.5) - 120.0;
    // The five lattices together have 341/256 of the finest one's density.
    float finest = sqrt(1.33203125 / u_meadow_density);
    float spacing = finest * exp2(slot.z);
    vec2 middle = u_meadow_box.xy + 0.5 * u_meadow_box.zw;
    vec3 to_eye = v.eye - v.origin;
    vec3 camera = vec3(dot(to_eye, v.axis_x), dot(to_eye, v.axis_y), dot(to_eye, v.axis_z))
        / vec3(dot(v.axis_x, v.axis_x), dot(v.axis_y, v.axis_y), dot(v.axis_z, v.axis_z));

    vec2 cell = floor((camera.xz + middle) / spacing) + slot.xy * 16.0 + floor(v.custom + 0.5) - 128.0;
    vec2 seed = ground_hash(cell + slot.z * vec2(41.0, 97.0));
    vec2 jitter = meadow_next(cell, seed);
    vec2 ranks = meadow_next(cell, jitter);
    vec2 place = (cell + jitter) * spacing;
    vec2 uv = (place - u_meadow_box.xy) / u_meadow_box.zw;
    MeadowLand land = meadow_land(uv);
    vec3 root = vec3(place.x - middle.x, land.height, place.y - middle.y);

    // Each blade shrinks away at a distance of its own inside the window, so no ring forms.
    float away = distance(root, camera);
    float gone = 127.0 * spacing * mix(0.55, 1.0, ranks.x);
    // Rounding leaves the odd hash just under 0.
    float grown = abs(ranks.y) < land.density ? clamp(5.0 - 5.0 * away / gone, 0.0, 1.0) : 0.0;
    v.local = root;
    v.position = v.origin + in_world(v, root);
    if (grown > 0.0) {
        vec2 aim = meadow_next(cell, ranks);
        vec2 own = meadow_next(cell, aim) * 2.0 - 1.0;
        vec2 clump = ground_noise(place / u_meadow_clump_size);
        vec2 drift = ground_noise(place.yx / (9.7 * u_meadow_clump_size) + 17.0);
        vec2 swept = ground_noise(place.yx / u_meadow_clump_size + 53.0);
        vec2 kind = clamp(mix(own, clump + 0.7 * drift, u_meadow_clumping), -1.0, 1.0);
        vec2 heading = vec2(sin(6.2831853 * aim.x), cos(6.2831853 * aim.x));
        vec2 lean = wind_limit(mix(heading * aim.y, 1.5 * swept, u_meadow_clumping), 1.0)
            * radians(u_meadow_tilt);

        // In radii of the finest window: the last blades end at 16.
        float far = away / (127.0 * finest);
        float size = u_meadow_scale * (1.0 + u_meadow_scale_variation * kind.x) * sqrt(grown)
            * mix(0.6, 1.0, land.density) * (1.0 - smoothstep(9.0, 16.0, far));
        // The blades that remain stay as wide on screen. From above, where they do not hide the
        // gaps between them, they also spread and lie over.
        float above = smoothstep(0.1, 0.6, (camera.y - root.y) / max(away, 1e-3)) * smoothstep(0.3, 1.2, far);
        lean = wind_limit(lean + heading * (0.8 * above), 1.5);
        vec3 stem = v.stem * vec3(max(1.6 * far, 1.0) * (1.0 + above) * sqrt(grown), 1.0, 1.0) * size;
        v.stem = meadow_posed(stem, heading, lean);
        v.curl = meadow_turned(v.curl, heading);
        v.local += v.stem;
        v.position += in_world(v, v.stem);

        // Far blades take on the ground's normal and colour, so nothing shows where they end.
        float faded = smoothstep(0.0, 1.0, log2(max(far / 1.5, 1.0)) / 3.0);
        vec3 up = normalize(vec3(-land.slope.x, 1.0, -land.slope.y));
        vec3 facing = meadow_posed(v.local_normal, heading, lean);
        facing *= dot(facing, camera - root) < 0.0 ? -1.0 : 1.0;
        v.local_normal = normalize(up + facing * (0.9 / (1.0 + 2.0 * far * far)));
        v.normal = normalize(in_world(v, v.local_normal));

        // The surface is rgb + a times the texture. Blades cast no shadows, so their feet are dark.
        float shade = mix(mix(0.45, 1.0, smoothstep(0.0, 0.75, v.weight)), 1.0, max(faded, above));
        float earthy = max(faded, 1.0 - smoothstep(0.0, 0.25, v.weight));
        earthy = mix(earthy, 1.0, 0.35 * above);
        float straw = 0.5 * u_meadow_tint_variation * smoothstep(0.0, 1.0, kind.y) * v.weight;
        float bright = 1.0 + u_meadow_tint_variation * (0.35 * kind.y + 0.25 * own.x);
        vec4 blade = mix(vec4(0.0, 0.0, 0.0, bright), vec4(0.55, 0.48, 0.14, 0.0), straw);
        v.carried = mix(blade, vec4(textureLod(u_meadow_soil, uv, 0.0).rgb, 0.0), earthy) * shade;
    } else {
        v.stem = vec3(0.0, 0.0, 0.0);
    }
    v.origin += in_world(v, root);
}

void meadow_surface(Fragment f, inout Surface s) {
    // Without f.tint, which numbers the copy.
    vec3 blade = textureGrad(u_texture, f.uv, f.uv_dx, f.uv_dy).rgb * u_meadow_tint.rgb;
    // Multisampling may read a sliver's values from well outside it.
    vec4 shares = clamp(f.carried, 0.0, 1.6);
    s.albedo = min(shares.rgb + shares.a * blade, vec3(1.0, 1.0, 1.0));
    s.normal = normalize(f.normal);
    s.roughness = 1.0;
    s.translucency = u_meadow_translucency * min(shares.a, 1.0);
}
