vec2 pbr_uv(vec2 uv, vec4 placing) {
    return uv * placing.xy + placing.zw;
}

void pbr_surface(Fragment f, inout Surface s) {
    vec4 both = texture(u_pbr_metallic_roughness, pbr_uv(f.uv, u_pbr_metallic_roughness_uv));
    s.metallic = u_pbr_metallic * both.b;
    s.roughness *= both.g;
    vec3 lit = texture(u_pbr_emissive, pbr_uv(f.uv, u_pbr_emissive_uv)).rgb;
    s.emission += lit * u_pbr_glow.rgb * u_pbr_glow_strength;
    float open = texture(u_pbr_occlusion, pbr_uv(f.uv, u_pbr_occlusion_uv)).r;
    s.occlusion *= mix(1.0, open, u_pbr_occlusion_strength);
    s.alpha_clip = u_pbr_alpha_clip;
}
