float3 Lit(Varyings i, Surface s) {
    InputData data = LightingInput(i, s.normal);
    // Screen-space shadows belong to the bed, not to the surface.
#if defined(_MAIN_LIGHT_SHADOWS_SCREEN)
    Light sun = GetMainLight();
#else
    Light sun = GetMainLight(data.shadowCoord, data.positionWS, data.shadowMask);
#endif
    float3 sunlight = sun.color * sun.shadowAttenuation;
    float3 toEye = AssetgenMirror(data.viewDirectionWS);
    float3 mirrored = reflect(-data.viewDirectionWS, data.normalWS);
    float3 colour = water_lit(
        s, toEye, data.bakedGI + sun.color * water_sunlit(sun.shadowAttenuation) * saturate(dot(data.normalWS, sun.direction)),
        SampleSH(float3(mirrored.x, abs(mirrored.y), mirrored.z)));
    return colour + sunlight * water_sparkle(s, toEye, AssetgenMirror(sun.direction));
}
