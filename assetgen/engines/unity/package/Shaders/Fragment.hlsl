// The fragment entry points. They follow a file from Lighting, which defines Lit.

Fragment StartFragment(Varyings i, bool front) {
    Fragment f;
    f.position = i.world;
    f.normal = i.normal;
    f.carried = i.carried;
    f.local = i.local;
    f.local_normal = i.localNormal;
    f.uv = i.uv.xy;
    f.uv_dx = ddx(i.uv.xy);
    f.uv_dy = ddy(i.uv.xy);
    f.tint = i.tint.rgb;
    f.weight = i.uv.z;
    f.to_eye = AssetgenMirror(GetWorldSpaceNormalizeViewDir(AssetgenMirror(i.world)));
    f.to_sun = AssetgenMirror(_MainLightPosition.xyz);
    f.front = front;
    // An empty slot reads as flat, so a map that is added in the inspector just works.
    f.has_normal_map = true;
    f.seconds = _Time.y;
    f.period = AssetgenPeriod;
    f.screen.uv = GetNormalizedScreenSpaceUV(i.positionCS);
    return f;
}

Surface Shade(Varyings i, bool front) {
    Fragment f = StartFragment(i, front);
    Surface s = shade_surface(f);
#if defined(ASSETGEN_CUT_OUT)
    if (_CutOut && is_cut_away(f, s)) discard;
#endif
    return s;
}

float4 Forward(Varyings i, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    Surface s = Shade(i, IS_FRONT_VFACE(face, true, false));
    return float4(MixFog(Lit(i, s), i.uv.w), _ZWrite > 0.5 ? 1.0 : s.alpha);
}

// The passes without colour run the surface stage only to cut out.
float3 DepthNormal(Varyings i, bool front) {
#if defined(ASSETGEN_CUT_OUT)
    return Shade(i, front).normal;
#else
    return normalize(i.normal) * (front ? 1.0 : -1.0);
#endif
}

float4 Depth(Varyings i, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
    DepthNormal(i, IS_FRONT_VFACE(face, true, false));
    return i.positionCS.z;
}

float4 DepthNormals(Varyings i, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
    float3 normal = AssetgenMirror(DepthNormal(i, IS_FRONT_VFACE(face, true, false)));
#if defined(_GBUFFER_NORMALS_OCT)
    normal = PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5));
#endif
    return float4(normal, 0.0);
}
