void foliage_surface(Fragment f, inout Surface s) {
    s.albedo = foliage_albedo(
        s.albedo, u_foliage_tint.rgb, u_foliage_root_colour.rgb, u_foliage_root_blend, f.weight);
    s.normal = foliage_normal(f.normal, f.front, u_foliage_flip_back_faces);
    s.alpha *= foliage_face_on(f.uv_dx, f.uv_dy, u_foliage_edge_fade);
    s.roughness = 1.0;
    s.alpha_clip = u_foliage_alpha_clip;
    s.translucency = u_foliage_translucency;
}
