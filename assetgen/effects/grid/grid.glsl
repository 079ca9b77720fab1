void grid_surface(Fragment f, inout Surface s) {
    bool fixed_to_world = u_grid_space == 0;
    vec3 position = fixed_to_world ? f.position : f.local;
    vec3 pixel = grid_pixel(dFdx(position), dFdy(position));
    vec3 plane = grid_plane(fixed_to_world ? f.normal : f.local_normal);

    vec4 colour = grid_background(u_grid_background_colour.rgb, u_grid_transparent);
    float minor = grid_lines(position, pixel, plane, u_grid_cell_size, u_grid_thickness);
    colour = grid_over(colour, u_grid_line_colour, minor);
    if (u_grid_major_every > 0) {
        vec3 spacing = u_grid_cell_size * float(u_grid_major_every);
        float major = grid_lines(position, pixel, plane, spacing, u_grid_major_thickness);
        colour = grid_over(colour, u_grid_major_colour, major);
    }
    if (u_grid_axes) {
        colour = grid_axes(
            colour, position, pixel, plane, u_grid_major_thickness,
            u_grid_x_colour, u_grid_y_colour, u_grid_z_colour);
    }
    float shade = grid_shade(f.normal, u_grid_shading);
    s.albedo = colour.rgb / max(colour.a, 1e-9) * shade;
    s.alpha = colour.a;
    s.normal = normalize(f.normal);
}
