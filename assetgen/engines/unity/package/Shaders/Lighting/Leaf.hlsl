float3 LeafLight(Light light, float3 normal, float sunlight, float translucency, float skylit) {
#if defined(_LIGHT_LAYERS)
    if (!IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer())) return 0.0;
#endif
    float visible = light.shadowAttenuation * sunlight;
    return light.color * leaf_sun(normal, light.direction, visible, translucency, skylit);
}

float3 LeafLamp(uint index, InputData data, AmbientOcclusionFactor occlusion, float translucency) {
    Light lamp = GetAdditionalLight(index, data, data.shadowMask, occlusion);
    return LeafLight(lamp, data.normalWS, 1.0, translucency, 0.0) * lamp.distanceAttenuation;
}

float3 Lit(Varyings i, Surface s) {
    // URP's light loop needs this name.
    InputData inputData = LightingInput(i, leaf_calmed(s.normal, i.calm));
#if !defined(_MAIN_LIGHT_SHADOWS_SCREEN)
    inputData.shadowCoord = TransformWorldToShadowCoord(AssetgenMirror(i.world + s.shadow_shift));
#endif
    AmbientOcclusionFactor occlusion = CreateAmbientOcclusionFactor(inputData.normalizedScreenSpaceUV, 1.0);
    Light sun = GetMainLight(inputData, inputData.shadowMask, occlusion);
    float3 falling = inputData.bakedGI * occlusion.indirectAmbientOcclusion * s.occlusion;
    falling += LeafLight(sun, inputData.normalWS, i.tint.a * s.sunlight, s.translucency, leaf_skylit(falling, sun.color));
#if defined(_ADDITIONAL_LIGHTS) || defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
#if defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
    // The clusters leave directional lights out.
    for (uint other = 0u; other < min(URP_FP_DIRECTIONAL_LIGHTS_COUNT, MAX_VISIBLE_LIGHTS); other++)
        falling += LeafLamp(other, inputData, occlusion, s.translucency);
#endif
    uint count = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(count)
        falling += LeafLamp(lightIndex, inputData, occlusion, s.translucency);
    LIGHT_LOOP_END
#endif
    return s.albedo * falling * leaf_dimming() + s.emission;
}
