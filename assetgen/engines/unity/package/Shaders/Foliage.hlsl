float3 LeafLight(Light light, float3 normal, float sunlight) {
    return light.color * foliage_sun(normal, light.direction, light.shadowAttenuation * sunlight);
}

float4 Forward(Varyings i, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    FoliageSurface leaf = CutLeaf(i, IS_FRONT_VFACE(face, true, false));
    // URP's light loop needs this name.
    InputData inputData = LightingInput(i, leaf.normal);
    Light sun = GetMainLight(inputData.shadowCoord, inputData.positionWS, inputData.shadowMask);
    float3 falling = inputData.bakedGI + LeafLight(sun, inputData.normalWS, i.tint.a);
#if defined(_ADDITIONAL_LIGHTS)
    uint count = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(count)
        Light lamp = GetAdditionalLight(lightIndex, inputData.positionWS, inputData.shadowMask);
        falling += LeafLight(lamp, inputData.normalWS, 1.0) * lamp.distanceAttenuation;
    LIGHT_LOOP_END
#endif
    return Fogged(i, leaf.albedo * falling, 1.0);
}
