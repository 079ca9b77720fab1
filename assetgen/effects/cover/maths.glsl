// What moss, snow and sand share: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot
// and HLSL have in common. They read no texture, so they need no UVs and show no tiles.
// bakes/cover_pattern.py is the same in NumPy.

// Whole numbers that a float holds exactly, so that every GPU and the bake get one pattern.
vec4 cover_scrambled(vec4 whole) {
    vec4 product = (34.0 * whole + 10.0) * whole;
    return product - 289.0 * floor((product + 0.5) / 289.0);
}

// Smooth noise from -1 to 1, with about one feature a unit.
float cover_noise(vec3 at) {
    // Turned, so that no wall or floor lines up with the lattice.
    vec3 p = vec3(
        dot(at, vec3(0.36, 0.48, -0.8)), dot(at, vec3(-0.8, 0.6, 0.0)),
        dot(at, vec3(0.48, 0.64, 0.6)));
    vec3 cell = floor(p);
    vec3 t = p - cell;
    t = t * t * (3.0 - 2.0 * t);
    cell -= 289.0 * floor((cell + 0.5) / 289.0);
    vec4 columns = cover_scrambled(cell.x + vec4(0.0, 1.0, 0.0, 1.0));
    columns = cover_scrambled(columns + cell.y + vec4(0.0, 0.0, 1.0, 1.0)) + cell.z;
    vec4 face = mix(cover_scrambled(columns), cover_scrambled(columns + 1.0), t.z);
    vec2 edge = mix(face.xy, face.zw, t.y);
    return mix(edge.x, edge.y, t.x) / 144.0 - 1.0;
}

// Noise that fades to 0 before it would shimmer. `pixel` is a pixel's width in the units of `at`.
float cover_detail(vec3 at, float frequency, float pixel) {
    return cover_noise(at * frequency) * (1.0 - smoothstep(0.3, 0.8, pixel * frequency));
}

// Ragged islands about a unit wide, which gather and thin out over several units.
float cover_patches(vec3 at, float pixel) {
    return 0.25 * cover_noise(at * 0.37 + 11.0) + 0.45 * cover_noise(at * 1.3)
        + 0.3 * cover_detail(at, 3.1, pixel) + 0.18 * cover_detail(at, 7.7, pixel);
}

// The cosine between the covered side and the side that is seen, tilted a little by its bumps.
float cover_facing(vec3 normal, vec3 bumped, vec3 direction) {
    vec3 seen = normalize(normal) * (dot(normal, bumped) < 0.0 ? -1.0 : 1.0);
    return dot(mix(seen, bumped, 0.2), direction) / max(length(direction), 1e-6);
}

// A model's own normal in the world, before any wind has bent it.
vec3 cover_at_rest(vec3 normal, vec3 axis_x, vec3 axis_y, vec3 axis_z) {
    vec3 turned = cross(axis_y, axis_z) * normal.x + cross(axis_z, axis_x) * normal.y
        + cross(axis_x, axis_y) * normal.z;
    return normalize(turned) * sign(dot(axis_x, cross(axis_y, axis_z)));
}

// Above 0 under the cover, and growing inward from its edge. An `amount` of 0 covers nothing, and 1
// all that faces the covered side.
float cover_depth(float facing, float patches, float amount, float patchiness) {
    float reach = amount * (1.0 + 2.0 * patchiness) - 1.0 - patchiness;
    return facing + patchiness * patches + reach - 2.0 * (1.0 - smoothstep(0.0, 0.1, amount));
}

// The most that a cover's edge value may be, from -1.5 under a roof to 3 in the open. `ragged` is
// noise, which frays only what lies between.
float cover_let_in(float exposure, float ragged) {
    return mix(-1.5, 3.0, exposure + 1.2 * ragged * exposure * (1.0 - exposure));
}

// `normal` tilted by a height in metres, given the screen-space derivatives of it and of position.
vec3 cover_raised(vec3 normal, vec3 position_dx, vec3 position_dy, float rise_dx, float rise_dy) {
    vec3 across_y = cross(position_dy, normal);
    vec3 across_x = cross(normal, position_dx);
    float area = dot(position_dx, across_y);
    vec3 slope = (across_y * rise_dx + across_x * rise_dy) * sign(area) / max(abs(area), 1e-12);
    return normalize(normal - slope / max(1.0, 0.8 * length(slope)));
}
