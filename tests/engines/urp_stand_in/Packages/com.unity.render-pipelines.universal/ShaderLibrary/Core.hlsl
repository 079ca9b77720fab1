// The names that our shaders take from URP, with its signatures and placeholder bodies.
// They let CI compile our HLSL. `pytest -m unity` compiles it against the real includes.

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE 1.0
#ifdef INSTANCING_ON
#define UNITY_ANY_INSTANCING_ENABLED 1
#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#else
#define UNITY_ANY_INSTANCING_ENABLED 0
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)

float4 _Time;
float4 _ProjectionParams;
float4 _MainLightPosition;
float4x4 UNITY_MATRIX_I_VP;

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_I_VP; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_I_VP; }
float3 GetCameraPositionWS() { return _Time.xyz; }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return position; }
float2 GetNormalizedScreenSpaceUV(float4 position) { return position.xy; }
float3 TransformObjectToWorld(float3 position) { return position; }
float3 TransformObjectToWorldNormal(float3 normal) { return normal; }
float3 TransformWorldToObject(float3 position) { return position; }
float3 TransformWorldToObjectNormal(float3 normal) { return normal; }
float3 TransformWorldToView(float3 position) { return position; }
float4 TransformWorldToHClip(float3 position) { return float4(position, 1.0); }
float3 ComputeWorldSpacePosition(float2 screen, float depth, float4x4 inverse) { return float3(screen, depth); }
float ComputeFogFactor(float z) { return z; }
float3 MixFog(float3 colour, float factor) { return colour; }
float2 PackNormalOctQuadEncode(float3 normal) { return normal.xy; }
float3 PackFloat2To888(float2 value) { return value.xyy; }
