// Include this before any of the .glsl effect files to compile them as HLSL.
#ifndef ASSETGEN_PRELUDE
#define ASSETGEN_PRELUDE
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define fract frac
#define inversesqrt rsqrt
#define mix lerp
#define dFdx ddx
#define dFdy ddy

// For the stages, declare each texture as `Texture2D NAME; SamplerState samplerNAME;`.
// Their V runs down. Where images are stored bottom row first, define ASSETGEN_V_UP.
#ifdef ASSETGEN_V_UP
#define ASSETGEN_SLOPE(d) ((d) * float2(1.0, -1.0))
#define ASSETGEN_UV(uv) (ASSETGEN_SLOPE(uv) + float2(0.0, 1.0))
#else
#define ASSETGEN_SLOPE(d) (d)
#define ASSETGEN_UV(uv) (uv)
#endif
#define texture(map, uv) map.Sample(sampler##map, ASSETGEN_UV(uv))
#define textureLod(map, uv, level) map.SampleLevel(sampler##map, ASSETGEN_UV(uv), level)
#define textureGrad(map, uv, dx, dy) map.SampleGrad(sampler##map, ASSETGEN_UV(uv), ASSETGEN_SLOPE(dx), ASSETGEN_SLOPE(dy))

uint2 textureSize(Texture2D map, uint level) {
    uint width, height, levels;
    map.GetDimensions(level, width, height, levels);
    return uint2(width, height);
}
#endif
