// A place on the ground, with the derivatives that reading inside a branch needs.
struct GroundPlace {
    vec3 position;
    vec3 dx;
    vec3 dy;
    vec3 planes;
    float patches;  // smooth noise that picks which copy of a tile shows
};

struct GroundCoat {
    vec3 colour;
    float height;
    vec3 slope;     // of its height, in the world
};

vec4 ground_texel(int layer, vec2 uv, vec2 dx, vec2 dy) {
    vec4 texel;
    if (layer == 0) texel = textureGrad(u_ground_base, uv, dx, dy);
    else if (layer == 1) texel = textureGrad(u_ground_shore, uv, dx, dy);
    else if (layer == 2) texel = textureGrad(u_ground_blue, uv, dx, dy);
    else if (layer == 3) texel = textureGrad(u_ground_green, uv, dx, dy);
    else if (layer == 4) texel = textureGrad(u_ground_red, uv, dx, dy);
    else texel = textureGrad(u_ground_cliff, uv, dx, dy);
    return texel;
}

GroundCoat ground_mixed(GroundCoat below, GroundCoat above, float amount) {
    GroundCoat coat;
    coat.colour = mix(below.colour, above.colour, amount);
    coat.height = mix(below.height, above.height, amount);
    coat.slope = mix(below.slope, above.slope, amount);
    return coat;
}

GroundCoat ground_bare() {
    GroundCoat coat;
    coat.colour = vec3(0.0, 0.0, 0.0);
    coat.height = 0.0;
    coat.slope = vec3(0.0, 0.0, 0.0);
    return coat;
}

// One layer. Each patch shows the tile slid and turned its own way, so nothing repeats. The loop
// visits only the views and patches that show, which is mostly one.
GroundCoat ground_coat(int layer, float weight, float size, GroundPlace place) {
    float nearest = floor(place.patches);
    float onward = smoothstep(0.36, 0.64, place.patches - nearest);
    GroundCoat coat = ground_bare();
    float total = 0.0;
    int first = place.planes.x > 0.0 ? 0 : (place.planes.y > 0.0 ? 2 : 4);
    int end = place.planes.z > 0.0 ? 6 : (place.planes.y > 0.0 ? 4 : 2);
    if (weight <= 0.0) end = 0;
    int stride = onward > 0.0 && onward < 1.0 ? 1 : 2;
    for (int view = first + (onward < 1.0 ? 0 : 1); view < end; view += stride) {
        int axis = view / 2;
        float later = float(view - 2 * axis);
        float share = axis == 0 ? place.planes.x : (axis == 1 ? place.planes.y : place.planes.z);
        share *= mix(1.0 - onward, onward, later);
        if (share > 0.0) {
            vec2 slide = ground_hash(vec2(nearest + later, float(layer)));
            // Strata stay level on walls, and ripples in sand keep roughly one heading.
            float turn = (layer == 1 ? 0.5 : 6.2831853) * slide.x;
            vec3 right = axis == 0 ? vec3(0.0, 0.0, -1.0) : vec3(1.0, 0.0, 0.0);
            vec3 down = vec3(0.0, -1.0, 0.0);
            if (axis == 1) {
                right = vec3(cos(turn), 0.0, sin(turn));
                down = vec3(-right.z, 0.0, right.x);
            }
            vec2 uv = vec2(dot(place.position, right), dot(place.position, down)) / size + slide;
            vec2 dx = vec2(dot(place.dx, right), dot(place.dx, down)) / size;
            vec2 dy = vec2(dot(place.dy, right), dot(place.dy, down)) / size;
            float apart = max(0.003, 0.7 * min(length(dx), length(dy)));
            vec4 texel = ground_texel(layer, uv, dx, dy);
            vec2 rise = vec2(
                ground_texel(layer, uv + vec2(apart, 0.0), dx, dy).a,
                ground_texel(layer, uv + vec2(0.0, apart), dx, dy).a) - texel.a;
            GroundCoat seen;
            seen.colour = texel.rgb;
            seen.height = texel.a;
            // Alpha's range stands for this share of a tile's side, as in layers.py. Shores are
            // washed smoother than dunes.
            seen.slope = (right * rise.x + down * rise.y) * ((layer == 1 ? 0.022 : 0.04) / apart);
            // Favouring the higher copy keeps stones whole where two meet.
            share *= exp(14.0 * (texel.a - 0.5));
            total += share;
            coat = ground_mixed(coat, seen, share / max(total, 1e-12));
        }
    }
    return coat;
}

GroundCoat ground_laid(GroundCoat below, GroundCoat above, float weight, vec3 stain, float softness) {
    float amount = weight > 0.0 ? ground_over(weight, above.height, below.height, softness) : 0.0;
    GroundCoat stained = above;
    stained.colour *= stain;
    return ground_mixed(below, stained, amount);
}

void ground_surface(Fragment f, inout Surface s) {
    bool is_foot = u_ground_foot > 0.0;
    bool is_boxed = u_ground_splat_box.z > 0.0 && u_ground_splat_box.w > 0.0;
    vec2 boxed = (f.position.xz - u_ground_splat_box.xy) / max(u_ground_splat_box.zw, 1e-6);
    vec4 splat = texture(u_ground_splat, is_boxed ? boxed : f.uv);

    // Both this and `pixel` are in tiles of the base.
    vec2 plan = (f.position.xz + f.position.y * vec2(0.7, -0.5)) / u_ground_base_size;
    GroundPlace place;
    place.position = f.position;
    place.dx = dFdx(f.position);
    place.dy = dFdy(f.position);
    float pixel = sqrt(length(place.dx) * length(place.dy)) / u_ground_base_size;
    // Most of a trunk or a rock is above the most ragged edge of its foot.
    if (is_foot && f.local.y > u_ground_foot * (1.0 + 0.735 * u_ground_break_up)) {
        s.probe.x = 0.0;
        return;
    }
    vec2 fine = ground_mottle(plan, pixel, 4.6);
    vec2 near = ground_mottle(plan.yx + 0.1 * fine, pixel, 1.1);
    vec2 broad = ground_mottle(plan + 0.9 * near, pixel, 0.27);
    vec2 vast = ground_mottle(plan.yx + 3.3 * broad, pixel, 0.06);
    vec2 ragged = u_ground_break_up * (0.8 * fine + 0.8 * near + 0.5 * broad);

    float cover = 1.0;
    vec3 lie = s.normal;
    if (is_foot) {
        cover = clamp(1.0 - f.local.y / u_ground_foot + 0.35 * ragged.x, 0.0, 1.0);
        lie = vec3(0.0, 1.0, 0.0);
    }
    place.planes = ground_planes(is_foot ? normalize(f.normal) : lie);

    float steepness = degrees(acos(clamp(lie.y, -1.0, 1.0))) - u_ground_cliff_slope;
    float cliff = clamp(0.5 + (steepness + 6.0 * ragged.x) / 14.0, 0.0, 1.0);
    cliff *= smoothstep(0.2, 0.5, 1.0 + steepness / u_ground_cliff_slope) * (1.0 - splat.r);
    // Ground with its own UVs takes its shore with it when it is moved.
    float level = (is_boxed || is_foot ? f.position.y : f.local.y) - u_ground_shore_height;
    float shore = clamp(0.5 - level / u_ground_shore_fade + 0.5 * ragged.y, 0.0, 1.0);
    // Turf wears thin round rock, and shows the red layer.
    float thin = 0.52 * clamp(1.0 + (steepness + 9.0 * ragged.y) / 11.0, 0.0, 1.0);
    thin *= smoothstep(0.2, 0.7, 1.0 + steepness / u_ground_cliff_slope);
    vec3 laid = vec3(
        ground_ragged(max(splat.r, thin), ragged.x),
        ground_ragged(splat.g, ragged.y),
        ground_ragged(splat.b, -ragged.x));

    float dryness = 0.5 * vast.x + 0.4 * broad.x + 0.2 * near.y + 0.14 * fine.y;
    // Clumps of ranker grass give the middle distance something to see.
    dryness -= 0.4 * smoothstep(0.25, 0.5, 0.6 * near.x + 0.45 * fine.x + 0.35 * broad.y) - 0.08;
    // The splat's alpha is 1 where nothing dries the ground, which is also what no alpha reads as.
    dryness = u_ground_variation * (dryness + 2.0 * (1.0 - splat.a) - 0.1);
    vec3 base_tint = u_ground_tint.rgb * ground_dryness(dryness);
    if (!is_foot) base_tint *= f.tint;
    float softness = u_ground_softness + min(3.0 * pixel, 0.22);

    // The calls are spelt out so that each compiles to one sampler, which software GL needs.
    float in_view = cliff < 1.0 && cover > 0.0 ? 1.0 : 0.0;
    place.patches = 8.0 + 3.0 * broad.y + 1.4 * near.x;
    GroundCoat ground = ground_coat(0, in_view, u_ground_base_size, place);
    ground.colour *= base_tint;
    vec3 stain = 1.0 + u_ground_variation * (broad.x * vec3(0.16, 0.12, 0.07) + 0.1 * vast.y);
    vec3 sizes = u_ground_splat_sizes;
    laid *= in_view;
    shore *= in_view;
    GroundCoat sand = ground_coat(1, shore, u_ground_shore_size, place);
    ground = ground_laid(ground, sand, shore, stain, softness);
    ground = ground_laid(ground, ground_coat(2, laid.b, sizes.z, place), laid.b, stain, softness);
    ground = ground_laid(ground, ground_coat(3, laid.g, sizes.y, place), laid.g, stain, softness);
    ground = ground_laid(ground, ground_coat(4, laid.r, sizes.x, place), laid.r, stain, softness);

    // The cliff is read again much larger, so that it still has a shape from far away.
    place.patches = 8.0 + 3.0 * broad.y + 0.3 * near.x;
    GroundCoat face = ground_coat(5, cliff, u_ground_cliff_size, place);
    place.patches = 8.0 + 2.0 * vast.y;
    GroundCoat crags = ground_coat(5, cliff, 5.3 * u_ground_cliff_size, place);
    crags.slope += face.slope;
    face = ground_mixed(face, crags, mix(0.3, 0.8, smoothstep(0.003, 0.025, pixel)));
    face.colour *= stain;
    float rock = cliff > 0.0 ? ground_over(cliff, face.height, ground.height, softness) : 0.0;
    ground = ground_mixed(ground, face, rock);

    float shown = is_foot ? ground_over(cover, ground.height, 0.5, 0.25) : 1.0;
    vec3 facing = is_foot ? normalize(mix(s.normal, lie, cover)) : lie;
    vec3 tilt = (ground.slope - facing * dot(ground.slope, facing)) * u_ground_bumpiness;
    s.albedo = mix(s.albedo, ground.colour, shown);
    s.normal = normalize(mix(s.normal, normalize(facing - tilt / (1.0 + 0.5 * length(tilt))), shown));
    s.roughness = mix(s.roughness, u_ground_roughness, shown);
    s.probe.x = rock;
}
