// Foliage: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.
// For HLSL, include prelude.hlsl first. Colours are linear.

// Mipmaps average thin blades into alpha that the clip would cut away; multiply it by this first.
// `alpha_gain`, from the material's extras, holds the factors that restore the covered area when
// the texture spans 64, 32, 16 and 8 pixels. uv_dx and uv_dy are the UV's screen-space derivatives.
float foliage_gain(vec4 alpha_gain, vec2 uv_dx, vec2 uv_dy) {
    float level = 8.0 + 0.5 * log2(max(max(dot(uv_dx, uv_dx), dot(uv_dy, uv_dy)), 1e-12));
    float gain = mix(1.0, alpha_gain.x, clamp(0.5 * level, 0.0, 1.0));
    gain = mix(gain, alpha_gain.y, clamp(level - 2.0, 0.0, 1.0));
    gain = mix(gain, alpha_gain.z, clamp(level - 3.0, 0.0, 1.0));
    return mix(gain, alpha_gain.w, clamp(level - 4.0, 0.0, 1.0));
}

// With MSAA, in place of the clip: the share of a pixel to cover. alpha_slope is the length of
// alpha's screen-space gradient. `dither`, -0.5 to 0.5 of one sample, varies from pixel to pixel.
float foliage_coverage(float alpha, float alpha_slope, float gain, float alpha_clip, float dither) {
    float edge = clamp((alpha - alpha_clip / gain) / max(alpha_slope, 1e-4) + 0.5, 0.0, 1.0);
    // Lone blades thinner than a pixel would flicker across any threshold, so they fade instead.
    return mix(edge, alpha + dither, smoothstep(1.05, 1.35, gain)) * step(1e-3, alpha);
}

// A factor on alpha that falls to 0 as a card turns edge-on, where its picture would streak.
// It measures how far the UVs are squashed on screen, so the card's texels must be square.
float foliage_face_on(vec2 uv_dx, vec2 uv_dy, float edge_fade) {
    float span = max(dot(uv_dx, uv_dx) + dot(uv_dy, uv_dy), 1e-12);
    float squareness = 2.0 * abs(uv_dx.x * uv_dy.y - uv_dx.y * uv_dy.x) / span;
    return edge_fade > 0.0 ? smoothstep(0.7 * edge_fade, max(edge_fade, 1e-4), squareness) : 1.0;
}

vec3 foliage_albedo(vec3 texel, vec3 tint, vec3 root_colour, float root_blend, float weight) {
    float grown = root_blend > 0.0 ? smoothstep(0.0, max(root_blend, 1e-4), weight) : 1.0;
    return mix(root_colour, texel * tint, grown);
}

vec3 foliage_normal(vec3 normal, bool front_facing, bool flip_back_faces) {
    return normalize(normal) * (flip_back_faces && !front_facing ? -1.0 : 1.0);
}

// Sunlight on a thin leaf: on its face, through it from behind, and scattered when edge-on.
// It ignores the viewer, so a card with up normals is equally bright from both sides.
float foliage_sunlight(vec3 normal, vec3 to_sun, float translucency) {
    float facing = dot(normal, to_sun);
    float direct = max(facing, 0.0);
    return direct + translucency * (1.0 - direct) * (0.55 + 0.45 * max(-facing, 0.0));
}
