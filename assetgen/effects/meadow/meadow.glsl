// Blades grow one to a cell on up to five lattices that are fixed in the level, each twice as
// coarse as the last. A round window follows the camera over each, so coarser ones reach further.
// All that is known of a blade comes from its cell, so it stays put as the window moves.
//
// The mesh is a patch of 16 by 16 blades, and `custom` is a blade's cell in it. Every copy stands
// in the middle of the maps. Its tint, in 128ths over 1, is its column and row in the window, and
// its lattice. Within 64 of the finest cells the `near` material draws a blade, curved. Beyond
// that another draws the same blade as one triangle, in a window whose radius is 96 cells.
// The `land` map has 16 bits of height in red and green, and density in blue.

struct MeadowLand {
    float height;
    float density;
    vec2 slope;
};

struct MeadowBlade {
    vec2 place;     // X and Z in the level
    vec3 root;      // from the middle of the maps
    vec3 to_eye;
    float away;
    float grown;    // 0 where this material does not draw it
    float straight; // 1 once it is a triangle
    float thinned;  // how many times further apart the blades are than at the camera
    uint seed;
    MeadowLand land;
};

uint meadow_mixed(uint seed) {
    uint mixed = (seed ^ (seed >> 16u)) * 569420461u;
    mixed = (mixed ^ (mixed >> 15u)) * 1935289751u;
    return mixed ^ (mixed >> 15u);
}

uint meadow_seed(vec2 cell, float lattice) {
    uint row = meadow_mixed(uint(int(cell.y)) * 8u + uint(int(lattice)));
    return meadow_mixed(row + uint(int(cell.x)));
}

// A seed's bytes, as four numbers between 0 and 1.
vec4 meadow_chances(uint seed) {
    vec4 bytes = vec4(
        float(seed & 255u), float((seed >> 8u) & 255u), float((seed >> 16u) & 255u), float(seed >> 24u));
    return (bytes + 0.5) / 256.0;
}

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

vec3 meadow_own(Vertex v, vec3 world) {
    return vec3(dot(world, v.axis_x), dot(world, v.axis_y), dot(world, v.axis_z))
        / vec3(dot(v.axis_x, v.axis_x), dot(v.axis_y, v.axis_y), dot(v.axis_z, v.axis_z));
}

// A window is the smallest ball round the cone of the view. This is how far ahead its centre lies
// and how far the cone reaches, in radii. Turning the camera changes neither.
vec2 meadow_lens(Vertex v) {
    vec3 ahead = v.clip_w.xyz;
    vec2 shift = vec2(dot(v.clip_x.xyz, ahead), dot(v.clip_y.xyz, ahead));
    vec2 zoom = vec2(length(v.clip_x.xyz - ahead * shift.x), length(v.clip_y.xyz - ahead * shift.y));
    vec2 spread = (1.0 + abs(shift)) / max(zoom, vec2(1e-6, 1e-6));
    float cosine = dot(ahead, ahead) / sqrt(1.0 + dot(spread, spread));
    float sine = sqrt(max(1.0 - cosine * cosine, 0.5));
    return cosine > sine ? vec2(1.0, 2.0 * cosine) : vec2(cosine, 1.0) / sine;
}

// Whether a ball in the world lies wholly beside, above or below the picture.
bool meadow_unseen(Vertex v, vec3 centre, float radius) {
    vec4 at = vec4(centre, 1.0);
    vec2 aside = abs(vec2(dot(v.clip_x, at), dot(v.clip_y, at))) - dot(v.clip_w, at);
    vec2 room = (vec2(length(v.clip_x.xyz), length(v.clip_y.xyz)) + length(v.clip_w.xyz)) * radius;
    return aside.x > room.x || aside.y > room.y;
}

// How much of the ground lies under its snow or sand.
float meadow_buried() {
    float amount = weather_covered(u_meadow_cover_amount, u_weather_cover);
    return u_meadow_covered ? smoothstep(0.12, 0.45, amount) : 0.0;
}

// How many times longer a blade may be drawn from above.
float meadow_stroke(float thinned) {
    return min(0.8 + 0.42 * thinned, 6.0);
}

// The cheapest reasons to leave a blade out come first.
MeadowBlade meadow_blade(Vertex v) {
    MeadowBlade blade;
    vec3 slot = floor(v.tint * 128.0 + 0.5) - 128.0;
    float spacing = u_meadow_spacing * exp2(slot.z);
    float last = float(u_meadow_lattices - 1);
    bool pinned = u_meadow_pinned && slot.z == last;
    vec2 middle = u_meadow_box.xy + 0.5 * u_meadow_box.zw;
    vec3 eye = meadow_own(v, v.eye - v.origin);
    vec2 lens = meadow_lens(v);

    vec2 centre = middle + eye.xz;
    vec2 offset = slot.xy * 16.0 + floor(v.custom + 0.5) + 0.5;
    if (!u_meadow_near) {
        vec2 ahead = meadow_own(v, v.clip_w.xyz).xz * length(v.axis_y);
        centre = pinned ? middle : centre + ahead * (94.0 * spacing * lens.x);
        // Mirrored so that the first copies are the nearest, and hide the rest.
        offset *= step(0.0, ahead) * 2.0 - 1.0;
    }
    vec2 cell = floor(floor(centre / spacing + 0.5) + offset);
    blade.seed = meadow_seed(cell, slot.z);
    vec4 chances = meadow_chances(blade.seed);
    blade.place = (cell + chances.xy) * spacing;

    // Each blade ends at a distance of its own, so that no ring forms.
    float reach = 94.0 * lens.y * u_meadow_spacing;
    float ends = pinned ? 1e12 : reach * exp2(slot.z) * mix(0.66, 1.0, chances.z);
    float straightens = 62.0 * u_meadow_spacing * mix(1.0, 0.7, fract(chances.z * 16.0));
    vec2 from_middle = blade.place - middle;
    blade.grown = 0.0;
    if (distance(from_middle, eye.xz) < (u_meadow_near ? straightens : ends)) {
        blade.land = meadow_land(from_middle / u_meadow_box.zw + 0.5);
        blade.root = vec3(from_middle.x, blade.land.height, from_middle.y);
        blade.to_eye = eye - blade.root;
        blade.away = length(blade.to_eye);
        blade.straight = u_meadow_faceted ? 1.0 : smoothstep(0.6, 1.0, blade.away / straightens);
        blade.thinned = clamp(1.65 * blade.away / reach, 1.0, exp2(u_meadow_pinned ? last : 9.0));
        float size = 2.0 * max(u_meadow_height, u_meadow_width) * length(v.axis_y)
            * meadow_stroke(blade.thinned);
        bool drawn = (blade.away < straightens) == u_meadow_near
            && chances.w < blade.land.density * (1.0 - 0.8 * meadow_buried())
            && !meadow_unseen(v, v.origin + in_world(v, blade.root), size);
        blade.grown = drawn ? clamp(7.0 - 7.0 * blade.away / ends, 0.0, 1.0) : 0.0;
    }
    return blade;
}

// Two scales of one tile, turned against each other so that it never repeats. From -1 to 1.
vec3 meadow_drifts(vec2 place) {
    vec2 at = place / u_meadow_clump_size;
    vec3 broad = textureLod(u_meadow_drifts, vec2(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x) / 347.0, 0.0).rgb;
    return (textureLod(u_meadow_drifts, at / 53.0 + 0.37 * broad.yz, 0.0).rgb + broad - 1.0) * 2.0;
}

float meadow_gust(Vertex v, vec2 xz) {
    vec2 uv = wind_steered_uv(
        xz, u_wind_direction, u_wind_speed, u_wind_scale, u_wind_travel, v.seconds, v.period);
    return (2.0 * textureLod(u_wind_map, uv, 0.0).r - 1.0) * clamp(u_wind_strength, 0.0, 1.5);
}

void meadow_grow(inout Vertex v, MeadowBlade blade) {
    uint next = meadow_mixed(blade.seed);
    vec4 own = meadow_chances(next) * 2.0 - 1.0;
    vec4 more = meadow_chances(meadow_mixed(next));
    vec3 drifts = meadow_drifts(blade.place);

    // A clump is a cell with a frayed edge. Its blades splay from its middle, where they are tallest.
    vec2 among = vec2(blade.place.x + 0.5 * blade.place.y, blade.place.y) / (0.85 * u_meadow_clump_size)
        + 0.9 * drifts.yz + 0.25 * (more.xy - 0.5);
    vec4 clump = meadow_chances(meadow_seed(floor(among), 7.0)) * 2.0 - 1.0;
    vec2 outward = 2.0 * fract(among) - 1.0;
    // Far blades stand for many, whose differences average out.
    float single = 1.0 / sqrt(blade.thinned);
    float dome = clump.x + 0.45 - 0.75 * dot(outward, outward);
    vec2 kind = mix(own.xy, vec2(dome, 0.7 * clump.y) * single + 1.7 * drifts.xy, u_meadow_clumping);
    kind = clamp(kind, -1.0, 1.0);

    float buried = meadow_buried();
    // In lengths of a blade.
    float far = blade.away / u_meadow_height;
    vec3 up = normalize(vec3(-blade.land.slope.x, 1.0, -blade.land.slope.y));
    float steep = dot(up, blade.to_eye) / blade.away;
    float above = smoothstep(0.1, 0.55, steep) * smoothstep(8.0, 30.0, far);
    // How much of the ground shows between the blades, where they cast no shadows on it.
    float sparse = smoothstep(1.5, 6.0, blade.thinned);
    float exposed = smoothstep(0.2, 1.1, (max(steep, 0.0) + 0.1) * blade.thinned)
        * smoothstep(9.0, 20.0, far) * mix(0.7, 1.0, sparse);
    // As they thin out, blades take on the ground's normal and colour, so no end shows.
    float faded = smoothstep(0.4, 4.6, log2(blade.thinned) * (1.0 + buried) + 0.5 * above);
    float tall = u_meadow_height * (1.0 + u_meadow_scale_variation * kind.x * (1.0 - 0.5 * above))
        * mix(0.55, 1.0, blade.land.density) * (1.0 - 0.35 * buried);
    tall *= sqrt(blade.grown) * (u_meadow_pinned ? 1.0 : 1.0 - smoothstep(15.0, 26.0, blade.thinned));

    vec2 heading = vec2(sin(3.1415927 * own.z), cos(3.1415927 * own.z));
    vec2 downwind = wind_heading(u_wind_direction);
    vec3 blown = vec3(downwind.x, 0.0, downwind.y);
    vec2 swept = wind_limit(0.8 * outward + 0.5 * clump.zw + drifts.zx, 1.0);
    vec2 lean = mix(heading * more.z, swept, u_meadow_clumping) * (u_meadow_tilt / 81.0);
    v.curl = heading * (u_meadow_curl * (0.6 + 1.1 * more.w * more.w)) + lean;
    // From above, a few upright blades would be specks. They become long strokes, combed flat.
    vec2 combed = normalize(0.8 * heading + 1.2 * drifts.zx + meadow_own(v, blown).xz * length(v.axis_y));
    // One that pointed at the camera would be a dot.
    vec2 to_eye = blade.to_eye.xz / blade.away;
    combed -= to_eye * (2.0 * max(dot(combed, to_eye), 0.0));
    float stroked = above * smoothstep(-0.5, 2.5, blade.thinned) * (1.0 - buried);
    v.curl = wind_limit(mix(v.curl, 0.68 * combed, stroked), 0.85);
    float longer = mix(1.0, meadow_stroke(blade.thinned), stroked);
    vec2 tip = (blade.place + combed * (tall * longer) - u_meadow_box.xy) / u_meadow_box.zw;
    // Not over a path, though.
    longer = mix(1.0, longer, textureLod(u_meadow_land, tip, 0.0).b);

    // One weight for all but its foot makes a blade straight, and the wind then turns it whole.
    float along = 1.0 - v.uv.y;
    v.weight = along > 0.0 ? 0.9 * mix(along, 1.0, blade.straight) : 0.0;
    float angle = 1.5707963 * v.weight * length(v.curl);
    vec2 towards = v.curl / max(length(v.curl), 1e-6);
    vec3 spine = vec3(towards.x * sin(angle), cos(angle), towards.y * sin(angle)) * wind_sinc(angle);
    vec2 face = normalize(heading * (1.0 - 0.9 * stroked) + 0.7 * towards + 0.4 * own.w * along * vec2(heading.y, -heading.x) * (1.0 - blade.straight));
    // The blades that remain widen to hide as much, and so do those that are seen edge-on.
    float facing = dot(face, blade.to_eye.xz) / max(length(blade.to_eye.xz), 1e-6);
    float wider = blade.thinned * mix(1.0, 0.8 / max(abs(facing), 0.5), blade.straight * (1.0 - above));
    float wide = min(u_meadow_width * wider * (1.0 + 0.25 * own.w + 0.45 * above + 0.9 * stroked), max(0.9 * tall * longer, u_meadow_width));
    float side = 2.0 * v.uv.x - 1.0;
    side = mix(side, sign(side) * 1.35 * (1.0 - along), blade.straight);
    vec2 across = vec2(face.y, -face.x) * (0.5 * side * wide * blade.grown * (1.0 - 0.4 * buried));
    v.stem = spine * vec3(longer, 1.0 - 0.7 * stroked * faded, longer) * (along * tall) + vec3(across.x, 0.0, across.y);
    v.stem.y += dot(mix(across, v.stem.xz, stroked), blade.land.slope);

    v.origin += in_world(v, blade.root);
    v.position = v.origin + in_world(v, v.stem);
    v.local = blade.root + v.stem;

    float shading = u_meadow_faceted ? 0.6 - 0.3 * exposed : along;
    vec2 turned = face * sign(facing) + (u_meadow_faceted ? 0.0 : 0.35 * side) * vec2(face.y, -face.x);
    vec3 normal = up + vec3(turned.x, 0.0, turned.y) * (0.9 * single * (1.0 - max(faded, 0.85 * exposed)));
    v.normal = normalize(in_world(v, normal));
    // The wind would turn `normal` with the blade, and far ones would no longer match the ground.
    v.local_normal = v.normal;

    // The surface is rgb + a times the texture.
    vec2 on_map = (blade.place - u_meadow_box.xy) / u_meadow_box.zw;
    vec3 soil = mix(textureLod(u_meadow_soil, on_map, 0.0).rgb, u_meadow_cover_colour.rgb, buried);
    // Ground has a faint shine that leaves lack, and leaves get 0.85 of the light.
    soil = mix(soil, (soil + 0.025) / 0.85, max(faded, exposed));
    float straw = u_meadow_tint_variation * (0.45 * smoothstep(0.1, 1.0, kind.y) + step(0.975, more.x) * single);
    vec4 colour = mix(vec4(0.0, 0.0, 0.0, 1.0), vec4(0.5, 0.42, 0.13, 0.0), straw * shading);
    // A dark foot on bright ground would be a speck, so there it has the ground's own colour.
    float owned = (1.0 - faded) * mix(0.7 * (1.0 - sparse * exposed), 0.9, shading);
    colour = mix(vec4(soil, 0.0), colour, owned);
    // Neighbours shade a blade's foot, and all of a short blade.
    float open = mix(0.35, 1.15, shading * (1.0 + 0.25 * kind.x * u_meadow_scale_variation));
    float shade = mix(open, 1.0 + (1.0 - faded) * mix(0.35 * (1.0 - sparse), 0.2, shading), max(max(faded, buried), exposed));
    float varied = u_meadow_tint_variation * (0.3 * kind.y + 0.45 * own.y * single);
    float sheen = 0.55 * u_meadow_sheen * meadow_gust(v, v.origin.xz);
    float lively = mix(1.0 - 0.75 * exposed, 1.0 + 0.5 * exposed, shading) * (1.0 - 0.6 * faded) * (1.0 - buried);
    v.carried = colour * (shade * max(1.0 + (varied + sheen) * lively, 0.2));
}

void meadow_vertex(inout Vertex v) {
    MeadowBlade blade = meadow_blade(v);
    v.culled = u_meadow_stand_in || blade.grown <= 0.0;
    v.position = v.origin;
    if (!v.culled) meadow_grow(v, blade);
}

void meadow_surface(Fragment f, inout Surface s) {
    // Without f.tint, which numbers the copy.
    vec3 blade = texture(u_texture, f.uv).rgb * u_meadow_tint.rgb;
    // Multisampling may read a sliver's values from well outside it.
    vec4 shares = clamp(f.carried, 0.0, 1.4);
    s.albedo = min(shares.rgb + shares.a * blade, vec3(1.0, 1.0, 1.0));
    s.normal = normalize(f.local_normal);
    s.roughness = 1.0;
    s.translucency = u_meadow_translucency * min(1.4 * shares.a, 1.0);
}
