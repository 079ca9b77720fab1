// The hooks of effects that read the scene. It needs Depth Texture and Opaque Texture in the URP asset.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

float4 screen_point(Fragment f, float3 position) {
    float3 world = AssetgenMirror(position);
    float4 projected = TransformWorldToHClip(world);
    return float4(projected.x, projected.y * _ProjectionParams.x, -TransformWorldToView(world).z, projected.w);
}

Behind look_behind(Fragment f, float2 shift) {
    float2 screen = saturate(f.screen.uv + shift);
    float depth = SampleSceneDepth(screen);
    Behind behind;
    behind.solid = depth > 0.0 && depth < 1.0 ? 1.0 : 0.0;
#if !UNITY_REVERSED_Z
    depth = lerp(UNITY_NEAR_CLIP_VALUE, 1.0, depth);
#endif
    float3 seen = ComputeWorldSpacePosition(screen, depth, UNITY_MATRIX_I_VP);
    behind.colour = SampleSceneColor(screen);
    behind.gap = TransformWorldToView(AssetgenMirror(f.position)).z - TransformWorldToView(seen).z;
    behind.position = AssetgenMirror(seen);
    return behind;
}
