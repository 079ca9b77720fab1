float4 Forward(Varyings i) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    CoverageSurface covered = coverage_stage(i.world, i.normal, i.local, i.localNormal, i.uv.xy);
    return Matt(i, covered.albedo, covered.normal, covered.roughness);
}
