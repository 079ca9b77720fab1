// Keep either stage or both. The manual's page on extending lists what Vertex, Fragment and Surface
// hold, and the few rules that let this one file run in every engine.

// 1 in the middle of a band, and 0 between two. wind_phase keeps any motion looping.
float my_effect_band(float height, float seconds, float period) {
    float phase = height / u_my_effect_spacing - wind_phase(u_my_effect_rate, seconds, period);
    return 0.5 + 0.5 * cos(6.2831853 * phase);
}

void my_effect_vertex(inout Vertex v) {
    v.position += v.normal * (u_my_effect_swell * my_effect_band(v.local.y, v.seconds, v.period));
}

// The surface comes in wearing the material's texture and normal map.
void my_effect_surface(Fragment f, inout Surface s) {
    float band = smoothstep(0.6, 0.9, my_effect_band(f.local.y, f.seconds, f.period));
    s.albedo = mix(s.albedo, u_my_effect_colour.rgb, band);
    s.emission += u_my_effect_colour.rgb * (band * u_my_effect_glow);
}
