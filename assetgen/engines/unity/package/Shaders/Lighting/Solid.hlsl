float3 Lit(Varyings i, Surface s) {
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = s.albedo;
    surface.emission = s.emission;
    surface.smoothness = 1.0 - s.roughness;
    surface.metallic = s.metallic;
    surface.occlusion = s.occlusion;
    surface.alpha = 1.0;
    return UniversalFragmentPBR(LightingInput(i, s.normal), surface).rgb;
}
