// What URP's lighting needs. `normal` is in glTF's convention, and the result in Unity's.
InputData LightingInput(Varyings i, float3 normal) {
    InputData data = (InputData)0;
    data.positionWS = AssetgenMirror(i.world);
    data.normalWS = AssetgenMirror(normal);
    data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(data.positionWS);
    data.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(i.positionCS);
#if defined(_MAIN_LIGHT_SHADOWS_SCREEN)
    data.shadowCoord = float4(data.normalizedScreenSpaceUV, 0.0, 1.0);
#else
    data.shadowCoord = TransformWorldToShadowCoord(data.positionWS);
#endif
    data.bakedGI = SampleSH(data.normalWS);
    data.shadowMask = 1.0;
#if defined(PROBE_VOLUMES_L1) || defined(PROBE_VOLUMES_L2)
    float4 probeOcclusion;
    data.bakedGI = SampleProbeVolumePixel(
        data.bakedGI, data.positionWS, data.normalWS, data.viewDirectionWS, i.positionCS.xy,
        (float4)1, probeOcclusion);
#endif
    return data;
}
