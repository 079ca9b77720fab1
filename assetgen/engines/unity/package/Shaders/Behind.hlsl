// The hook of effects that read the scene. It needs Depth Texture and Opaque Texture in the URP asset.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

Behind look_behind(Fragment f, float2 shift) {
    float2 screen = saturate(f.screen.uv + shift);
    float depth = SampleSceneDepth(screen);
#if !UNITY_REVERSED_Z
    depth = lerp(UNITY_NEAR_CLIP_VALUE, 1.0, depth);
#endif
    float3 seen = ComputeWorldSpacePosition(screen, depth, UNITY_MATRIX_I_VP);
    Behind behind;
    behind.colour = SampleSceneColor(screen);
    behind.gap = TransformWorldToView(AssetgenMirror(f.position)).z - TransformWorldToView(seen).z;
    behind.position = AssetgenMirror(seen);
    return behind;
}
