#include "surface.glsl"
#include "effects/grid.glsl"

void main() {
#ifndef SHADOW_PASS
    bool in_world = u_grid_space == 0;
    vec3 position = in_world ? v_position : v_local;
    vec3 pixel = grid_pixel(dFdx(position), dFdy(position));
    vec3 plane = grid_plane(in_world ? v_normal : v_local_normal);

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

    // Dithered alpha-to-coverage needs no sorting, and keeps the mean of faint lines.
    int samples = min(int(4.0 * colour.a + 0.001 + 0.998 * pixel_noise(gl_FragCoord.xy)), 4);
    if (samples == 0) discard;
    gl_SampleMask[0] = (1 << samples) - 1;
    vec3 albedo = colour.rgb / colour.a * grid_shade(v_normal, u_grid_shading);
    finish_surface(albedo, albedo, normalize(v_normal));
#endif
}
