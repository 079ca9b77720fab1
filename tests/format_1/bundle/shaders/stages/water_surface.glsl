// The fragment stage of water. Needs water.glsl. It is two steps, because the opaque scene is read
// before each, and in Godot only fragment() has the matrices for that.
//
// A look at the scene is a vec4: its colour, then its eye depth less the surface's, the gap.
// Look at this pixel and call water_ripples; look again at the screen UV + shift; then call
// water_surface_stage, and light the result with water_lit and water_sparkle.

struct WaterRipples {
    vec3 normal;
    vec2 shift;
    vec2 heading;
    float fade;
};

struct WaterSurface {
    vec3 bed;
    vec4 body;
    vec3 normal;
    float foam;
};

// The first six arguments are water_vertex_stage's result.
WaterRipples water_ripples(
    vec3 position, vec4 angles, vec4 from_x, vec4 from_z, vec4 slopes, vec4 pinches,
    float gap, float seconds, float period
) {
    WaterRipples ripples;
    ripples.heading = vec2(from_x.x, from_z.x);
    ripples.fade = water_fade(gap, u_water_depth_distance);
    vec4 uvs = water_uvs(
        position.xz, ripples.heading, u_water_refraction_scale, u_water_refraction_speed,
        seconds, period);
    vec2 ripple = water_ripple(
        texture(u_normal_map, uvs.xy).rgb, texture(u_normal_map, uvs.zw).rgb,
        u_water_normal_strength, ripples.fade);
    vec3 swell = water_wave_normal(angles, fwidth(angles), from_x, from_z, slopes, pinches);
    ripples.normal = water_normal(swell, ripple, ripples.heading);
    ripples.shift = water_refraction(ripple, u_water_refraction_strength);
    return ripples;
}

// `straight` and `shifted` are the two looks, each with the point in the world that it saw.
WaterSurface water_surface_stage(
    WaterRipples ripples, vec3 position, vec4 straight, vec3 straight_at,
    vec4 shifted, vec3 shifted_at, float seconds, float period
) {
    bool covered = water_covers(shifted.a, shifted_at.y, position.y) > 0.5;
    vec4 bed = covered ? shifted : straight;
    vec3 bed_at = covered ? shifted_at : straight_at;
    vec4 uvs = water_uvs(
        bed_at.xz, ripples.heading, u_water_caustics_scale, u_water_caustics_speed,
        seconds, period);
    // The bed's own derivatives jump at every silhouette; the surface's do not.
    float footprint = length(fwidth(position.xz)) / u_water_caustics_scale;
    float level = log2(0.5 * footprint * float(textureSize(u_water_caustics, 0).x));
    WaterSurface water;
    water.bed = bed.rgb * water_caustics(
        textureLod(u_water_caustics, uvs.xy, level).r,
        textureLod(u_water_caustics, uvs.zw, level).r,
        u_water_caustics_strength, position.y - bed_at.y);

    uvs = water_uvs(
        position.xz, ripples.heading, u_water_foam_scale, u_water_foam_speed, seconds, period);
    float pattern = texture(u_water_foam, uvs.xy).r;
    water.foam = water_foam(
        pattern, 0.5 * fwidth(pattern), water_fade(straight.a, u_water_foam_amount),
        u_water_foam_cutoff, u_water_foam_colour.a);
    water.body = water_body(
        u_water_shallow_colour, u_water_deep_colour,
        water_fade(bed.a, u_water_depth_distance), u_water_foam_colour, water.foam);
    water.normal = ripples.normal;
    return water;
}

// `falling` is the light on the surface, and `sky` the colour that it mirrors.
vec3 water_lit(WaterSurface water, vec3 to_eye, vec3 falling, vec3 sky) {
    float mirrored = water_reflectance(water.normal, to_eye, u_water_smoothness, water.foam);
    return mix(water_colour(water.bed, water.body, falling), sky, mirrored);
}

// The factor on a light's colour, to add to that.
float water_sparkle(WaterSurface water, vec3 to_eye, vec3 to_light) {
    return water_glint(water.normal, to_eye, to_light, u_water_smoothness, water.foam);
}
