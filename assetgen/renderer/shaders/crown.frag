// mesh.frag for the leaves of a field's trees, which cover each pixel many times over. The vertex
// stage has lit them, in shade and in sun, so that a pixel reads a third as many varyings.

#define VARYING in
#include "shadow.glsl"
#include "varyings.glsl"
#include <material>
#include <before_hooks>
// The UV has true derivatives here, and implicit ones are quicker.
#define textureGrad(map, uv, uv_dx, uv_dy) texture(map, uv)
#include <after_hooks>
#include "fragment.glsl"
#include "samples.glsl"

out vec4 o_colour;

float sun_on_card() {
#if defined(NO_SHADOWS) || defined(SHADOW_PASS)
    return 1.0;
#else
    vec3 at = in_cascade(v_sunward, v_cascade);
    float lit = shadow_tap(at, u_cascade_places[v_cascade]);
    return max(abs(at.x), abs(at.y)) > 0.998 ? 1.0 : lit;
#endif
}

void main() {
    Fragment f = fragment_at(dFdx(v_uv), dFdy(v_uv), true, Screen(gl_FragCoord.xy, 0.0));
    f.uv = v_uv;
    f.tint = vec3(1.0);
    f.weight = 1.0;
#ifdef SHADOW_PASS
    cut_shadow(f);
#else
    Surface s = shade_surface(f);
    int mask = sample_mask(f, s);
    if (mask == 0) discard;
    gl_SampleMask[0] = mask;
    vec3 light = max(v_in_shade + v_in_sun * sun_on_card(), 0.0);
    o_colour = vec4(s.albedo * light + v_far_air.rgb, 1.0);
#endif
}
