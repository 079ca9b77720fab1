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
    float4 carried : TEXCOORD7;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

int DataSets() {
    return _DataSets > 0 ? _DataSets : _Sways ? (_Layered ? 6 : 4) : 0;
}

// What Unity supplies for a UV set that the mesh lacks is not to be relied on.
float2 DataSet(int index, float2 usual, float2 shifted) {
    return index < DataSets() ? AssetgenFlip(_WindmapSet > 1 ? shifted : usual) : (float2)0;
}

Varyings Place(Attributes mesh, bool shadowPass) {
    Varyings o = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(mesh);
    UNITY_TRANSFER_INSTANCE_ID(mesh, o);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.tint = float4(_VertexTint ? mesh.colour.rgb : (float3)1, 1.0);
#if defined(ASSETGEN_FIELD)
    FieldCopy copy = PlaceCopy(mesh.instanceID, mesh.position.y, shadowPass);
    float4x4 pose = copy.pose;
    o.tint = float4(o.tint.rgb * copy.tint, copy.shape.sunlight);
    o.calm = float4(normalize(pose._m01_m11_m21), copy.shape.calm);
#else
    float4x4 pose = AssetgenMirrorPose(GetObjectToWorldMatrix());
#endif

    Vertex v = start_vertex(
        AssetgenMirror(mesh.position), AssetgenMirror(mesh.normal), AssetgenFlip(mesh.uv0),
        pose._m00_m10_m20, pose._m01_m11_m21, pose._m02_m12_m22, pose._m03_m13_m23,
        float4(DataSet(0, mesh.uv1, mesh.uv2), DataSet(1, mesh.uv2, mesh.uv3)),
        float4(DataSet(2, mesh.uv3, mesh.uv4), DataSet(3, mesh.uv4, mesh.uv5)),
        float4(DataSet(4, mesh.uv5, mesh.uv6), DataSet(5, mesh.uv6, mesh.uv7)),
        _Layered, _Time.y, AssetgenPeriod);
    v.eye = AssetgenMirror(GetCameraPositionWS());
    float4x4 toClip = GetWorldToHClipMatrix();
    v.clip_x = float4(AssetgenMirror(toClip[0].xyz), toClip[0].w);
    v.clip_y = float4(AssetgenMirror(toClip[1].xyz), toClip[1].w);
    v.clip_w = float4(AssetgenMirror(toClip[3].xyz), toClip[3].w);
    v.tint = o.tint.rgb;
#if defined(ASSETGEN_FIELD)
    if (_Blades) field_widen(v, copy.shape.widening);
    move_vertex(v);
    if (_Blades && !shadowPass) field_face(v, AssetgenMirror(GetCameraPositionWS()));
    // A copy that is left out shrinks to a point.
    if (!copy.drawn) {
        v.position = v.origin;
        v.normal = o.calm.xyz;
    }
#else
    move_vertex(v);
#endif

    o.world = v.position;
    o.normal = v.normal;
    o.local = v.local;
    o.localNormal = v.local_normal;
    o.uv.xyz = float3(v.uv, DataSets() > 0 ? v.weight : 1.0);
    o.carried = v.carried;
    return o;
}

Varyings CameraVertex(Attributes v) {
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
