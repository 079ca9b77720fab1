// Coverage: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.
// For HLSL, include prelude.hlsl first. Colours are linear, and V runs down.
//
// Read each texture at coverage_uv of the mesh's UV. Where coverage_projects, read it three times
// instead, at coverage_uv of each coverage_plane, and sum by coverage_weights. Then:
//     amount = coverage_amount(...)
//     colour = mix(main, overlay, amount), and the normal likewise

vec2 coverage_uv(vec2 uv, vec2 tiling, vec2 offset) {
    return uv * tiling + offset;
}

// 1 or 0. uv_dx and uv_dy are the UV's screen-space derivatives: zero on a mesh without UVs.
float coverage_projects(bool triplanar, vec2 uv_dx, vec2 uv_dy) {
    return triplanar || dot(uv_dx, uv_dx) + dot(uv_dy, uv_dy) == 0.0 ? 1.0 : 0.0;
}

// The UV of an object-space position, seen along axis 0, 1 or 2. Images stand upright on walls.
vec2 coverage_plane(vec3 position, int axis) {
    if (axis == 0) return vec2(-position.z, -position.y);
    if (axis == 1) return position.xz;
    return vec2(position.x, -position.y);
}

// The share of each plane, from the object-space normal. A plane seen at a slant gets none.
vec3 coverage_weights(vec3 normal) {
    vec3 weights = max(abs(normalize(normal)) - 0.45, 0.0);
    weights = weights * weights * weights;
    return weights / (weights.x + weights.y + weights.z);
}

// 0 is bare and 1 is covered. Both normals are in the world: the mesh's, and the same tilted by
// the main normal map. A `mask` of 0.5 leaves the edge where it is, and white adds cover.
float coverage_amount(
    vec3 normal, vec3 bumped_normal, float mask,
    vec3 direction, float intensity, float softness, float break_up
) {
    float d = dot(normalize(mix(normalize(normal), bumped_normal, break_up)), direction);
    d += break_up * (mask - 0.5) * length(direction);
    float past = d - (1.0 - intensity);
    float edge = softness > 0.0 ? smoothstep(-0.5, 0.5, past / max(softness, 1e-6)) : step(0.0, past);
    return intensity > 0.0 ? edge * clamp(d, 0.0, 1.0) : 0.0;
}
