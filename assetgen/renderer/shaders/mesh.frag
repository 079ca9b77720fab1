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
#include "samples.glsl"

out vec4 o_colour;

// As in Blender's weight painting: blue is 0, green a half and red 1.
vec3 weight_colour(float weight) {
    return clamp(vec3(4.0 * weight - 2.0, 2.0 - abs(4.0 * weight - 2.0), 2.0 - 4.0 * weight), 0.0, 1.0);
}

vec3 colour_in_mode(vec3 shaded, Surface s) {
#ifdef FADES
    vec3 colour = shaded * (1.0 - v_far_air.a) + v_far_air.rgb;
#ifdef ONLY_SHADED
    return colour;
#endif
#else
    vec3 colour = hazed(shaded, v_position);
#endif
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

void main() {
    Screen screen = Screen(gl_FragCoord.xy, 1.0 / gl_FragCoord.w);
    Fragment f = fragment_at(dFdx(v_uv), dFdy(v_uv), gl_FrontFacing, screen);
#ifdef SHADOW_PASS
    cut_shadow(f);
#else
    Surface s = shade_surface(f);
    // Derivatives come before any discard.
    vec3 face = sunward_face_normal();
    // A shader that can discard runs before the depth test, which software GL pays dearly for.
#ifdef MASKS_SAMPLES
    int mask = sample_mask(f, s);
    if (mask == 0) discard;
    gl_SampleMask[0] = mask;
#endif
    vec3 shaded = lit_surface(f, s, face);
    o_colour = vec4(colour_in_mode(shaded, s), 1.0);
#endif
}
