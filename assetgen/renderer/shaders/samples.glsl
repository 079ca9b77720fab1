// Which of a pixel's four samples a cut-out, a blended surface or a fading LOD draws.

// A WHOLE draw has no copy that is fading, and the depth test comes first if nothing is masked.
#if defined(CUT_OUT) || defined(BLEND) || (defined(FADES) && !defined(WHOLE))
#define MASKS_SAMPLES
#endif

#ifdef FADES
// How many of so many samples this level keeps. The level that it replaces keeps the others.
int faded_samples(int samples) {
    if (v_fade >> 3 == 256) return samples;
    float noise = 0.001 + 0.998 * pixel_noise(gl_FragCoord.yx);
    bool leaves = (v_fade & 4) != 0;
    return int(float(samples * (v_fade >> 3)) / 256.0 + (leaves ? 1.0 - noise : noise));
}
#endif

// This is alpha-to-coverage by hand, because drivers round it differently. Dithered, it blends
// without sorting and keeps the mean of faint lines.
int sample_mask(Fragment f, Surface s) {
    float noise = pixel_noise(gl_FragCoord.xy);
    int samples = 4;
#ifdef CUT_OUT
    float level = textureQueryLod(u_texture, v_uv).y;
    samples = clamp(int(4.0 * cut_out_coverage(f, s, level, (noise - 0.5) / 4.0) + 0.5), 0, 4);
#endif
#ifdef BLEND
    samples = clamp(int(4.0 * s.alpha + 0.001 + 0.998 * noise), 0, samples);
#endif
#ifdef FADES
    // One open sample in a crown would speckle it, and have all that lies behind it shaded.
    samples = faded_samples(samples == 3 ? 4 : samples);
    int mask = (v_fade & 4) != 0 ? (0xF0 >> samples) & 15 : (1 << samples) - 1;
    // Each copy starts at a sample of its own, or no number of thin crowns would fill a pixel.
    return ((mask * 0x11) >> (v_fade & 3)) & 15;
#elif defined(BLEND)
    // The first sample goes last, since contact shading would take its depth for a solid's.
    return (0xF0 >> samples) & 15;
#else
    return (1 << samples) - 1;
#endif
}

// The same for a shadow map, which has one sample.
void cut_shadow(Fragment f) {
#ifdef CUT_OUT
    if (is_cut_away(f, shade_surface(f))) discard;
#ifdef FADES
    if (faded_samples(1) == 0) discard;
#endif
#endif
}
