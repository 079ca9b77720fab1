#include "surface.glsl"
#include "effects/foliage.glsl"
#include "effects/stages/foliage.glsl"

#ifdef FIELD
flat in vec4 v_calm;
centroid in float v_sunlight;
#endif

void main() {
    FoliageSurface leaf = foliage_stage(
        v_uv, dFdx(v_uv_for_slopes), dFdy(v_uv_for_slopes), tint(), v_weight, v_normal, gl_FrontFacing);
#ifdef SHADOW_PASS
    if (foliage_cut(leaf)) discard;
#else
#ifndef FIELD
    vec3 face = sunward_face_normal();
#endif
    // A shader that can discard runs before the depth test, which software GL pays dearly for.
#ifdef CUT_OUT
    // Once minified, the mipmap has antialiased the edges, and sharpening would break thin tips.
    float minified = clamp(textureQueryLod(u_texture, v_uv_for_slopes).y * 0.6, 0.0, 1.0);
    float slope = max(length(vec2(dFdx(leaf.alpha), dFdy(leaf.alpha))), minified);
    float dither = (pixel_noise(gl_FragCoord.xy) - 0.5) / 4.0;
    // Alpha-to-coverage by hand, because drivers round it differently.
    int samples = int(4.0 * foliage_coverage(leaf.alpha, slope, leaf.gain, u_foliage_alpha_clip, dither) + 0.5);
    if (samples == 0) discard;
    gl_SampleMask[0] = (1 << samples) - 1;
#endif

    vec3 albedo = leaf.albedo, normal = leaf.normal;
#ifdef FIELD
    normal = foliage_calmed(normal, v_calm);
    float visible = v_sunlight * sun_visibility(off_leaf(v_position));
#else
    float visible = sun_visibility(v_position, face, 4.0);
#endif
    float sun = foliage_sun(normal, u_to_sun, visible);
    finish_surface(albedo * (u_sunlight * sun + ambient_light(normal)) * 0.85, albedo, normal);
#endif
}
