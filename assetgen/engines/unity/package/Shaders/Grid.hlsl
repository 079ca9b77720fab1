float4 Forward(Varyings i) : SV_Target {
    float4 colour = grid_stage(i.world, i.normal, i.local, i.localNormal);
    return Fogged(i, colour.rgb, colour.a);
}
