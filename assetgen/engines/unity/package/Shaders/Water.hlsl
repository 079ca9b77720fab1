// Needs Depth Texture and Opaque Texture, both switched on in the URP asset.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

// The opaque scene's colour and gap, and the point seen, in glTF's convention.
float4 Look(float2 screen, float3 surfaceWS, out float3 seen) {
    float depth = SampleSceneDepth(screen);
#if !UNITY_REVERSED_Z
    depth = lerp(UNITY_NEAR_CLIP_VALUE, 1.0, depth);
#endif
    float3 seenWS = ComputeWorldSpacePosition(screen, depth, UNITY_MATRIX_I_VP);
    seen = AssetgenMirror(seenWS);
    float gap = TransformWorldToView(surfaceWS).z - TransformWorldToView(seenWS).z;
    return float4(SampleSceneColor(screen), gap);
}

float4 Forward(Varyings i) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float3 surfaceWS = AssetgenMirror(i.world), straightAt, shiftedAt;
    float2 screen = GetNormalizedScreenSpaceUV(i.positionCS);
    float4 straight = Look(screen, surfaceWS, straightAt);
    // Only for what is the same at every vertex.
    WaterVertex wave = water_vertex_stage(i.world, _Time.y, AssetgenPeriod);
    WaterRipples ripples = water_ripples(
        i.world, i.angles, wave.from_x, wave.from_z, wave.slopes, wave.pinches,
        straight.a, _Time.y, AssetgenPeriod);
    float4 shifted = Look(saturate(screen + ripples.shift), surfaceWS, shiftedAt);
    WaterSurface water = water_surface_stage(
        ripples, i.world, straight, straightAt, shifted, shiftedAt, _Time.y, AssetgenPeriod);

    InputData data = LightingInput(i, water.normal);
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
        water, toEye, data.bakedGI + sunlight * saturate(dot(data.normalWS, sun.direction)),
        SampleSH(float3(mirrored.x, abs(mirrored.y), mirrored.z)));
    return Fogged(i, colour + sunlight * water_sparkle(water, toEye, AssetgenMirror(sun.direction)), 1.0);
}
