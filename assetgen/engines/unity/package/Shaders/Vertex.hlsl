// The vertex work of every pass. Varyings are in glTF's convention, apart from positionCS.

#if defined(ASSETGEN_FIELD)
#include "Field.hlsl"
#endif

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 colour : COLOR;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    float2 uv3 : TEXCOORD3;
    float2 uv4 : TEXCOORD4;
    float2 uv5 : TEXCOORD5;
    float2 uv6 : TEXCOORD6;
    float2 uv7 : TEXCOORD7;
#if defined(ASSETGEN_FIELD)
    float3 across : TANGENT;  // from a blade's spine, as Field.cs stores it
#endif
#if defined(ASSETGEN_FIELD) && !UNITY_ANY_INSTANCING_ENABLED
    uint instanceID : SV_InstanceID;
#else
    UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float3 world : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float3 local : TEXCOORD2;
    float3 localNormal : TEXCOORD3;
    float4 uv : TEXCOORD4;    // then the wind weight, and the fog factor
    float4 tint : TEXCOORD5;  // then a field's sunlight
    float4 calm : TEXCOORD6;
#if defined(ASSETGEN_WATER)
    float4 angles : TEXCOORD7;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

float2 WindSet(float2 usual, float2 shifted) {
    return AssetgenFlip(_WindmapSet > 1.5 ? shifted : usual);
}

Varyings Place(Attributes v, bool shadowPass) {
    Varyings o = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_TRANSFER_INSTANCE_ID(v, o);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.local = AssetgenMirror(v.position);
    o.localNormal = AssetgenMirror(v.normal);
    o.uv.xyz = float3(AssetgenFlip(v.uv0), _Sways > 0.5 ? WindSet(v.uv1, v.uv2).x : 1.0);
    o.tint = float4(_VertexTint > 0.5 ? v.colour.rgb : (float3)1, 1.0);

#if defined(ASSETGEN_FIELD)
    FieldCopy copy = PlaceCopy(v.instanceID, o.local.y, shadowPass);
    float4x4 pose = copy.pose;
    float3 wider = v.across * (copy.shape.widening - 1.0);
    o.normal = normalize(mul((float3x3)pose, o.localNormal));
    o.tint = float4(o.tint.rgb * copy.tint, copy.shape.sunlight);
    o.calm = float4(normalize(pose._m01_m11_m21), copy.shape.calm);
#else
    float4x4 pose = AssetgenMirrorPose(GetObjectToWorldMatrix());
    float3 wider = 0.0;
    o.normal = AssetgenMirror(TransformObjectToWorldNormal(v.normal));
#endif
    o.world = mul(pose, float4(o.local + wider, 1.0)).xyz;

    if (_Sways > 0.5 && _AssetgenCounts.z > 0.5) {
        // What Unity supplies for a set that the mesh lacks is not to be relied on.
        bool layered = _Layered > 0.5;
        PlantVertex bent = plant_stage(
            o.world, o.normal,
            pose._m00_m10_m20, pose._m01_m11_m21, pose._m02_m12_m22, pose._m03_m13_m23, wider,
            WindSet(v.uv1, v.uv2), WindSet(v.uv2, v.uv3), WindSet(v.uv3, v.uv4), WindSet(v.uv4, v.uv5),
            layered ? WindSet(v.uv5, v.uv6) : (float2)0, layered ? WindSet(v.uv6, v.uv7) : (float2)0,
            layered, _Time.y, AssetgenPeriod);
        o.world = bent.position;
        o.normal = bent.normal;
    }

#if defined(ASSETGEN_WATER)
    WaterVertex wave = water_vertex_stage(o.world, _Time.y, AssetgenPeriod);
    o.world = wave.position;
    o.angles = wave.angles;
#endif
#if defined(ASSETGEN_FIELD)
    float3 across = mul((float3x3)pose, v.across) * copy.shape.widening;
    if (!shadowPass) o.world += field_facing(across, o.normal, AssetgenMirror(GetCameraPositionWS()) - o.world);
    // A copy that is left out shrinks to a point.
    if (!copy.drawn) {
        o.world = pose._m03_m13_m23;
        o.normal = o.calm.xyz;
    }
#endif
    return o;
}

Varyings Vertex(Attributes v) {
    Varyings o = Place(v, false);
    o.positionCS = TransformWorldToHClip(AssetgenMirror(o.world));
    o.uv.w = ComputeFogFactor(o.positionCS.z);
    return o;
}

// URP sets these for the shadow pass.
float3 _LightDirection;
float3 _LightPosition;

Varyings ShadowVertex(Attributes v) {
    Varyings o = Place(v, true);
    float3 world = AssetgenMirror(o.world);
#if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
    float3 toLight = normalize(_LightPosition - world);
#else
    float3 toLight = _LightDirection;
#endif
    o.positionCS = TransformWorldToHClip(ApplyShadowBias(world, AssetgenMirror(o.normal), toLight));
#if UNITY_REVERSED_Z
    o.positionCS.z = min(o.positionCS.z, UNITY_NEAR_CLIP_VALUE * o.positionCS.w);
#else
    o.positionCS.z = max(o.positionCS.z, UNITY_NEAR_CLIP_VALUE * o.positionCS.w);
#endif
    return o;
}
