float3 Lit(Varyings i, Surface s) {
    return s.albedo + s.emission;
}
