// Running water: the flow map, and the maps that ride on it.

// XY is the flow, bent by the flow map, and Z the foam that the map adds. The map is square pages
// of 32 texels, and each texel of the index, which spans the UVs, gives its page's column and row.
vec3 water_local_flow(Fragment f) {
    vec2 blocks = vec2(textureSize(u_water_flow_index, 0));
    vec2 place = clamp(f.uv, 0.0, 0.99999) * blocks;
    vec3 entry = textureLod(u_water_flow_index, (floor(place) + 0.5) / blocks, 0.0).rgb;
    if (entry.b < 0.5) return vec3(f.carried.zw, 0.0);
    vec2 texel = 32.0 * floor(255.0 * entry.rg + 0.5) + 0.5 + 31.0 * fract(place);
    vec3 stored = textureLod(u_water_flow_map, texel / vec2(textureSize(u_water_flow_map, 0)), 0.0).rgb;
    return vec3(water_bent(f.carried.zw, stored.rg), stored.b);
}

// The foam map so blurred that only its rafts are left.
float water_rafts(vec2 uv) {
    return textureLod(u_water_foam, uv, log2(float(textureSize(u_water_foam, 0).x) / 32.0)).r;
}

// The ripples' XY, fine foam and rafts of foam, each less its mean, in one copy of the maps that
// rides the flow. `dx` and `dy` are the screen-space derivatives of the XZ position.
vec4 water_carried_maps(Fragment f, vec2 flow, float copy, vec2 dx, vec2 dy, float mean_foam) {
    vec4 current = water_current(flow, copy, f.seconds, f.period);
    vec2 xz = f.position.xz - current.xy;
    vec2 offset = vec2(current.w, 3.0 * current.w);
    float tile = u_water_refraction_scale;
    vec2 ripple = textureGrad(u_normal_map, xz / tile + offset, dx / tile, dy / tile).xy;
    // Fast water draws its foam out into streaks, and falling water its rafts too.
    tile = 0.6 * u_water_foam_scale;
    float falling = smoothstep(0.1, 0.6, length(normalize(f.normal).xz));
    vec2 foam = vec2(0.0, 0.0);
    for (int tap = -2; tap <= 2; tap++) {
        vec2 smear = flow * float(tap);
        vec2 uv = (xz + smear * (0.012 + 0.018 * falling)) / tile + offset;
        foam.x += textureGrad(u_water_foam, uv, dx / tile, dy / tile).r - mean_foam;
        uv = (xz + smear * (0.015 + 0.085 * falling)) / (2.8 * tile) + offset.yx;
        foam.y += water_rafts(uv) - mean_foam;
    }
    return vec4(ripple - 0.5, foam * vec2(0.27, 0.21 + 0.1 * falling)) * current.z;
}
