// The fragment entry points, and the hand-over to URP's lighting.

#if defined(ASSETGEN_FOLIAGE)
FoliageSurface CutLeaf(Varyings i, bool front) {
    FoliageSurface leaf = foliage_stage(
        i.uv.xy, ddx(i.uv.xy), ddy(i.uv.xy), i.tint.rgb, i.uv.z, i.normal, front);
    if (foliage_cut(leaf)) discard;
    leaf.normal = foliage_calmed(leaf.normal, i.calm);
    return leaf;
}
float3 SolidNormal(Varyings i, bool front) { return CutLeaf(i, front).normal; }
#else
float3 SolidNormal(Varyings i, bool front) { return normalize(i.normal); }
#endif

float4 Depth(Varyings i) : SV_Target {
    SolidNormal(i, true);
    return i.positionCS.z;
}

float4 DepthNormals(Varyings i, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
    float3 normal = AssetgenMirror(SolidNormal(i, IS_FRONT_VFACE(face, true, false)));
#if defined(_GBUFFER_NORMALS_OCT)
    normal = PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5));
#endif
    return float4(normal, 0.0);
}

// `normal` is in glTF's convention, and the result in Unity's.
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
    return data;
}

float4 Fogged(Varyings i, float3 colour, float alpha) {
    return float4(MixFog(colour, i.uv.w), alpha);
}

float4 Matt(Varyings i, float3 albedo, float3 normal, float roughness) {
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = albedo * i.tint.rgb;
    surface.smoothness = 1.0 - roughness;
    surface.occlusion = 1.0;
    surface.alpha = 1.0;
    return Fogged(i, UniversalFragmentPBR(LightingInput(i, normal), surface).rgb, 1.0);
}
