void plain_surface(Fragment f, inout Surface s) {
    s.albedo *= u_plain_tint.rgb;
    s.roughness = u_plain_roughness;
}
