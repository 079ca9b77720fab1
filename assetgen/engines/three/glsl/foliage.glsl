#include <assetgen/foliage_maths>
#include <assetgen/foliage_stage>

uniform bool u_multisampled;

Surface surface_here() {
    vec2 uv_dx = dFdx(v_uv), uv_dy = dFdy(v_uv);
    FoliageSurface leaf = foliage_stage(
        v_uv_and_weight.xy, uv_dx, uv_dy, v_tint, v_uv_and_weight.z, v_world_normal, gl_FrontFacing);
    float covered = 1.0;
#ifdef CUT_OUT
    covered = foliage_cut(leaf) ? 0.0 : 1.0;
#ifndef SHADOW_PASS
    // Once minified, the mipmap has antialiased the edges, and sharpening would break thin tips.
    vec2 size = vec2(textureSize(u_texture, 0));
    float level = log2(max(min(length(uv_dx * size), length(uv_dy * size)), 1.0));
    float slope = max(length(vec2(dFdx(leaf.alpha), dFdy(leaf.alpha))), min(0.6 * level, 1.0));
    float dither = (fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))) - 0.5) / 4.0;
    float share = foliage_coverage(leaf.alpha, slope, leaf.gain, u_foliage_alpha_clip, dither);
    // Whole samples, because drivers round differently.
    if (u_multisampled) covered = min(floor(4.0 * share + 0.5) / 4.0, 1.0);
#endif
    if (covered <= 0.0) discard;
#endif
#ifdef FIELD
    leaf.normal = foliage_calmed(leaf.normal, v_calm);
#endif
    return Surface(vec4(leaf.albedo, covered), leaf.normal, 1.0);
}

#ifndef SHADOW_PASS
void light_leaf(
    IncidentLight light, vec3 at, vec3 normal, vec3 to_eye, vec3 coat, LambertMaterial material,
    inout ReflectedLight reflected
) {
    float visible = take_shadow();
#ifdef FIELD
    visible *= v_sunlight;
#endif
    reflected.directDiffuse += light.color * foliage_sun(normal, light.direction, visible)
        * BRDF_Lambert(material.diffuseColor);
}

#undef RE_Direct
#define RE_Direct light_leaf
#endif
