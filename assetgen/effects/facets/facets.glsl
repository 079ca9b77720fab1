void facets_surface(Fragment f, inout Surface s) {
    s.roughness = 1.0;
    s.translucency = u_facets_translucency * smoothstep(0.0, 0.3, f.weight);
}
