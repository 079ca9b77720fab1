// Include this before any of the .glsl effect files to compile them as HLSL.
#ifndef ASSETGEN_PRELUDE
#define ASSETGEN_PRELUDE
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define fract frac
#define mix lerp
#endif
