// The surface that the first effect is given: the material's texture and normal map, and no more.

Surface start_surface(Fragment f) {
    vec4 texel = textureGrad(u_texture, f.uv, f.uv_dx, f.uv_dy);
    Surface s;
    s.albedo = texel.rgb * f.tint;
    s.alpha = texel.a;
    s.normal = normalize(f.normal) * (f.front ? 1.0 : -1.0);
    if (f.has_normal_map) {
        s.normal = bump_normal(f.position, s.normal, texture(u_normal_map, f.uv).rgb, f.uv);
    }
    s.roughness = 0.9;
    s.metallic = 0.0;
    s.occlusion = 1.0;
    s.exposure = 1.0;
    s.emission = vec3(0.0, 0.0, 0.0);
    s.alpha_clip = 0.5;
    s.alpha_is_coverage = false;
    s.translucency = 0.0;
    s.sunlight = 1.0;
    s.shadow_shift = vec3(0.0, 0.0, 0.0);
    s.specular = 1.0;
    s.mirrored = vec4(0.0, 0.0, 0.0, 0.0);
    s.probe = vec4(0.0, 0.0, 0.0, 0.0);
    return s;
}
