#include "surface.glsl"
#include "effects/grid.glsl"
#include "effects/stages/grid.glsl"

void main() {
#ifndef SHADOW_PASS
    vec4 colour = grid_stage(v_position, v_normal, v_local, v_local_normal);
    // Dithered alpha-to-coverage needs no sorting, and keeps the mean of faint lines.
    int samples = min(int(4.0 * colour.a + 0.001 + 0.998 * pixel_noise(gl_FragCoord.xy)), 4);
    if (samples == 0) discard;
    gl_SampleMask[0] = (1 << samples) - 1;
    finish_surface(colour.rgb, colour.rgb, normalize(v_normal));
#endif
}
