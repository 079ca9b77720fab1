// The fragment stage of grass and leaves. Needs foliage.glsl.

struct FoliageSurface {
    vec3 albedo;
    vec3 normal;
    float alpha;
    float gain;
};

vec3 foliage_colour(vec3 texel, float weight) {
    return foliage_albedo(
        texel, u_foliage_tint.rgb, u_foliage_root_colour.rgb, u_foliage_root_blend, weight);
}

// uv_dx and uv_dy are the UV's screen-space derivatives. `tint` is the copy's, or ones.
FoliageSurface foliage_stage(
    vec2 uv, vec2 uv_dx, vec2 uv_dy, vec3 tint, float weight, vec3 normal, bool front_facing
) {
    vec4 texel = textureGrad(u_texture, uv, uv_dx, uv_dy);
    FoliageSurface leaf;
    leaf.albedo = foliage_colour(texel.rgb * tint, weight);
    leaf.normal = foliage_normal(normal, front_facing, u_foliage_flip_back_faces);
    leaf.alpha = texel.a;
    leaf.gain = foliage_gain(u_alpha_gain, uv_dx, uv_dy);
    return leaf;
}

// Whether to discard, where there is no alpha-to-coverage.
bool foliage_cut(FoliageSurface leaf) {
    return leaf.alpha * leaf.gain < u_foliage_alpha_clip;
}

// In a field: `calm` is the copy's up direction, then field_shape's calm.
vec3 foliage_calmed(vec3 normal, vec4 calm) {
    return normalize(mix(normal, calm.xyz, calm.w));
}

// The factor on the sun's light. `visible` is 0 in shadow, but what shades a leaf is mostly other
// leaves, and light gets through those too.
float foliage_sun(vec3 normal, vec3 to_sun, float visible) {
    return mix(visible, 1.0, u_foliage_translucency)
        * foliage_sunlight(normal, to_sun, u_foliage_translucency);
}
