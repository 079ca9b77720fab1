#define VARYING in
#include "light.glsl"
#include "varyings.glsl"
#include <material>
#include <before_hooks>
#ifdef READS_SCENE
#include "behind_hook.glsl"
#endif
#include <after_hooks>
#include "fragment.glsl"
#include "lighting.glsl"

out vec4 o_colour;

// As in Blender's weight painting: blue is 0, green a half and red 1.
vec3 weight_colour(float weight) {
    return clamp(vec3(4.0 * weight - 2.0, 2.0 - abs(4.0 * weight - 2.0), 2.0 - 4.0 * weight), 0.0, 1.0);
}

vec3 colour_in_mode(vec3 shaded, Surface s) {
    vec3 colour = hazed(shaded, v_position);
    if (u_mode == MODE_UNLIT) colour = s.albedo + s.emission;
    if (u_mode == MODE_WIND_WEIGHT) colour = srgb_to_linear(weight_colour(v_weight));
    if (u_mode == MODE_NORMALS) colour = srgb_to_linear(0.5 + 0.5 * s.normal);
    if (u_mode == MODE_WIREFRAME) colour *= 0.3;
#ifdef PROBE
    if (u_mode == MODE_PROBE) colour = srgb_to_linear(vec3(s.probe[PROBE]));
#else
    if (u_mode == MODE_PROBE) colour = vec3(0.02, 0.03, 0.06) * (1.5 + s.normal.y);
#endif
    return colour;
}

// How many of the pixel's four samples to draw. This is alpha-to-coverage by hand, because drivers
// round it differently. Dithered, it blends without sorting and keeps the mean of faint lines.
int covered_samples(Fragment f, Surface s) {
    float noise = pixel_noise(gl_FragCoord.xy);
    int samples = 4;
#ifdef CUT_OUT
    float level = textureQueryLod(u_texture, v_uv).y;
    samples = min(samples, int(4.0 * cut_out_coverage(f, s, level, (noise - 0.5) / 4.0) + 0.5));
#endif
#ifdef BLEND
    samples = min(samples, int(4.0 * s.alpha + 0.001 + 0.998 * noise));
#endif
    return samples;
}

void main() {
#ifdef FADES
    // Whole blocks of four pixels go together, so the rest keep their derivatives.
    float turn = fract(dot(floor(0.5 * gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    if (turn < v_fade.x || turn >= v_fade.y) discard;
#endif
    Screen screen = Screen(gl_FragCoord.xy, 1.0 / gl_FragCoord.w);
    Fragment f = fragment_at(dFdx(v_uv), dFdy(v_uv), gl_FrontFacing, screen);
#if !defined(SHADOW_PASS)
    Surface s = shade_surface(f);
    // Derivatives come before any discard.
    vec3 face = sunward_face_normal();
    // A shader that can discard runs before the depth test, which software GL pays dearly for.
#if defined(CUT_OUT) || defined(BLEND)
    int samples = covered_samples(f, s);
    if (samples <= 0) discard;
    gl_SampleMask[0] = (1 << samples) - 1;
#endif
    vec3 shaded = lit_surface(f, s, face);
    o_colour = vec4(colour_in_mode(shaded, s), 1.0);
#elif defined(CUT_OUT)
    if (is_cut_away(f, shade_surface(f))) discard;
#endif
}
