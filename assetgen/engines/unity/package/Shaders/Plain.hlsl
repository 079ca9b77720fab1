#include "Stages/bump.hlsl"

float4 Forward(Varyings i) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float3 texel = texture(u_normal_map, i.uv.xy).rgb;
    float3 normal = bump_normal(i.world, normalize(i.normal), texel, i.uv.xy);
    return Matt(i, texture(u_texture, i.uv.xy).rgb * u_plain_tint.rgb, normal, u_plain_roughness);
}
