// Which pixels of a cut-out are drawn.

// Whether to discard, where there is no alpha-to-coverage.
bool is_cut_away(Fragment f, Surface s) {
    return s.alpha * foliage_gain(u_alpha_gain, f.uv_dx, f.uv_dy) < s.alpha_clip;
}

// With MSAA, the share of the pixel to cover. `level` is the texture's mip level, and `dither`
// runs from -0.5 to 0.5 of one sample.
float cut_out_coverage(Fragment f, Surface s, float level, float dither) {
    // Once minified, the mipmap has antialiased the edges, and sharpening would break thin tips.
    float slope = max(length(vec2(dFdx(s.alpha), dFdy(s.alpha))), clamp(0.6 * level, 0.0, 1.0));
    float gain = foliage_gain(u_alpha_gain, f.uv_dx, f.uv_dy);
    float sharpened = foliage_coverage(s.alpha, slope, gain, s.alpha_clip, dither);
    return s.alpha_is_coverage ? s.alpha + dither : sharpened;
}

// The same at a pixel of the screen, in whole samples of four, because drivers round differently.
float cut_out_quarters(Fragment f, Surface s, vec2 pixel) {
    vec2 size = vec2(textureSize(u_texture, 0));
    float texels = min(length(f.uv_dx * size), length(f.uv_dy * size));
    float dither = (fract(dot(floor(pixel), vec2(0.7548777, 0.5698403))) - 0.5) / 4.0;
    float share = cut_out_coverage(f, s, log2(max(texels, 1.0)), dither);
    return min(floor(4.0 * share + 0.5) / 4.0, 1.0);
}
