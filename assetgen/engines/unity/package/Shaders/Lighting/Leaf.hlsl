float3 LeafLight(Light light, float3 normal, float sunlight, float translucency, float skylit) {
    float visible = light.shadowAttenuation * sunlight;
    return light.color * leaf_sun(normal, light.direction, visible, translucency, skylit);
}

float3 Lit(Varyings i, Surface s) {
    // URP's light loop needs this name.
    InputData inputData = LightingInput(i, leaf_calmed(s.normal, i.calm));
    Light sun = GetMainLight(inputData.shadowCoord, inputData.positionWS, inputData.shadowMask);
    float skylit = leaf_skylit(inputData.bakedGI, sun.color);
    float3 falling = inputData.bakedGI + LeafLight(sun, inputData.normalWS, i.tint.a, s.translucency, skylit);
#if defined(_ADDITIONAL_LIGHTS)
    uint count = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(count)
        Light lamp = GetAdditionalLight(lightIndex, inputData.positionWS, inputData.shadowMask);
        falling += LeafLight(lamp, inputData.normalWS, 1.0, s.translucency, 0.0) * lamp.distanceAttenuation;
    LIGHT_LOOP_END
#endif
    return s.albedo * falling + s.emission;
}
