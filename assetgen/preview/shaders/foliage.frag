#include "surface.glsl"
#include "effects/foliage.glsl"

uniform vec4 u_alpha_gain;

#ifdef FIELD
flat in vec4 v_calm;
centroid in float v_sunlight;
#endif

void main() {
    vec4 texel = main_texel();
    float gain = foliage_gain(u_alpha_gain, dFdx(v_uv_for_slopes), dFdy(v_uv_for_slopes));
#ifdef SHADOW_PASS
    if (texel.a * gain < u_foliage_alpha_clip) discard;
#else
#ifndef FIELD
    vec3 face = sunward_face_normal();
#endif
    // A shader that can discard runs before the depth test, which software GL pays dearly for.
#ifdef CUT_OUT
    // Once minified, the mipmap has antialiased the edges, and sharpening would break thin tips.
    float minified = clamp(textureQueryLod(u_texture, v_uv_for_slopes).y * 0.6, 0.0, 1.0);
    float slope = max(length(vec2(dFdx(texel.a), dFdy(texel.a))), minified);
    float dither = (pixel_noise(gl_FragCoord.xy) - 0.5) / 4.0;
    // Alpha-to-coverage by hand, because drivers round it differently.
    int samples = int(4.0 * foliage_coverage(texel.a, slope, gain, u_foliage_alpha_clip, dither) + 0.5);
    if (samples == 0) discard;
    gl_SampleMask[0] = (1 << samples) - 1;
#endif

    vec3 albedo = foliage_albedo(
        texel.rgb, u_foliage_tint.rgb, u_foliage_root_colour.rgb, u_foliage_root_blend, v_weight);
    vec3 normal = foliage_normal(v_normal, gl_FrontFacing, u_foliage_flip_back_faces);
#ifdef FIELD
    normal = normalize(mix(normal, v_calm.xyz, v_calm.w));
    float visible = v_sunlight * sun_visibility(off_leaf(v_position));
#else
    float visible = sun_visibility(v_position, face, 4.0);
#endif
    // What shades a leaf is mostly other leaves, and light gets through those too.
    float lit = mix(visible, 1.0, u_foliage_translucency);
    float sun = lit * foliage_sunlight(normal, u_to_sun, u_foliage_translucency);
    finish_surface(albedo * (u_sunlight * sun + ambient_light(normal)) * 0.85, albedo, normal);
#endif
}
