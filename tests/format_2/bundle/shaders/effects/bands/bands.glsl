// Keep either stage or both. The manual's page on extending lists what Vertex, Fragment and Surface
// hold, and the few rules that let this one file run in every engine.

// 1 in the middle of a band, and 0 between two. wind_phase keeps any motion looping.
float bands_band(float height, float seconds, float period) {
    float phase = height / u_bands_spacing - wind_phase(u_bands_rate, seconds, period);
    return 0.5 + 0.5 * cos(6.2831853 * phase);
}

void bands_vertex(inout Vertex v) {
    v.position += v.normal * (u_bands_swell * bands_band(v.local.y, v.seconds, v.period));
}

// The surface comes in wearing the material's texture and normal map.
void bands_surface(Fragment f, inout Surface s) {
    float band = smoothstep(0.6, 0.9, bands_band(f.local.y, f.seconds, f.period));
    s.albedo = mix(s.albedo, u_bands_colour.rgb, band);
    s.emission += u_bands_colour.rgb * (band * u_bands_glow);
}
