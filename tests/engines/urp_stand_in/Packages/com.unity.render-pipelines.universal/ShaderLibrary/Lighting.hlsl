#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0u; lightIndex < count; ++lightIndex) {
#define LIGHT_LOOP_END }
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT 1u
#define MAX_VISIBLE_LIGHTS 16u

struct Light {
    float3 direction, color;
    float distanceAttenuation, shadowAttenuation;
    uint layerMask;
};

struct AmbientOcclusionFactor {
    float indirectAmbientOcclusion;
};

struct InputData {
    float3 positionWS, normalWS, viewDirectionWS, bakedGI;
    float4 shadowCoord, shadowMask;
    float2 normalizedScreenSpaceUV;
};

struct SurfaceData {
    float3 albedo, emission;
    float metallic, smoothness, occlusion, alpha;
};

Light GetMainLight() { return (Light)0; }
Light GetMainLight(float4 shadowCoord, float3 position, float4 shadowMask) { return (Light)0; }
Light GetMainLight(InputData data, float4 shadowMask, AmbientOcclusionFactor occlusion) { return (Light)0; }
Light GetAdditionalLight(uint index, InputData data, float4 shadowMask, AmbientOcclusionFactor occlusion) { return (Light)0; }
AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 screen, float occlusion) { return (AmbientOcclusionFactor)0; }
uint GetMeshRenderingLayer() { return 1u; }
bool IsMatchingLightLayer(uint light, uint mesh) { return light == mesh; }
float3 SampleProbeVolumePixel(
    float3 atVertex, float3 position, float3 normal, float3 toEye, float2 pixel, float4 given, out float4 occlusion
) { occlusion = given; return atVertex; }
int GetAdditionalLightsCount() { return 1; }
float3 SampleSH(float3 normal) { return normal; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 toLight) { return position; }
float4 TransformWorldToShadowCoord(float3 position) { return float4(position, 1.0); }
float4 UniversalFragmentPBR(InputData data, SurfaceData surface) { return float4(surface.albedo, 1.0); }
