// Grid: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.
// For HLSL, include prelude.hlsl first. Colours are linear.
//
// With the position and normal in the grid's space:
//     pixel  = grid_pixel(dFdx(position), dFdy(position))
//     plane  = grid_plane(normal)
//     colour = grid_background(...)
//     colour = grid_over(colour, line colour, grid_lines(...)), then again for major lines
//     colour = grid_axes(colour, ...)
// That colour is premultiplied by its alpha. Multiply its RGB by grid_shade.

// How far a pixel reaches along each axis.
vec3 grid_pixel(vec3 position_dx, vec3 position_dy) {
    return max(sqrt(position_dx * position_dx + position_dy * position_dy), 1e-7);
}

// 0 for the axis nearest the normal, 1 for the other two. Ties go to Y, then X, by a margin, so
// that a 45 degree face does not flicker between two planes.
vec3 grid_plane(vec3 normal) {
    vec3 size = abs(normal) * vec3(1.001, 1.002, 1.0);
    if (size.y >= max(size.x, size.z)) return vec3(1.0, 0.0, 1.0);
    return size.x >= size.z ? vec3(0.0, 1.0, 1.0) : vec3(1.0, 1.0, 0.0);
}

// The share of a pixel under a line whose middle is `away`. A line thinner than the pixel is
// drawn a pixel wide, and dimmed to match.
vec3 grid_stroke(vec3 away, vec3 width, vec3 pixel) {
    vec3 drawn = max(width, pixel);
    return clamp((0.5 * drawn - abs(away)) / pixel + 0.5, 0.0, 1.0) * width / drawn;
}

// The share of a pixel under the lines at every multiple of `spacing`.
float grid_lines(vec3 position, vec3 pixel, vec3 plane, vec3 spacing, float thickness) {
    vec3 width = min(thickness / spacing, 1.0);
    vec3 reach = pixel / spacing;
    vec3 past = fract(position / spacing);
    vec3 sharp = grid_stroke(past, width, reach) + grid_stroke(1.0 - past, width, reach);
    // Moire starts at two pixels a cell. By then only the mean is left.
    vec3 clear = 1.0 - plane * mix(sharp, width, smoothstep(0.15, 0.45, reach));
    return 1.0 - clear.x * clear.y * clear.z;
}

vec4 grid_background(vec3 colour, bool transparent) {
    return vec4(colour, 1.0) * (transparent ? 0.0 : 1.0);
}

vec4 grid_over(vec4 under, vec4 colour, float share) {
    return mix(under, vec4(colour.rgb, 1.0), share * colour.a);
}

// The plane's two lines through the origin, each in the colour of the axis that it runs along.
vec4 grid_axes(
    vec4 under, vec3 position, vec3 pixel, vec3 plane, float thickness,
    vec4 x_colour, vec4 y_colour, vec4 z_colour
) {
    vec3 at_zero = plane * grid_stroke(position, vec3(thickness, thickness, thickness), pixel);
    vec3 along = plane * (at_zero.yzx + at_zero.zxy);
    vec4 colour = grid_over(under, x_colour, along.x);
    return grid_over(grid_over(colour, y_colour, along.y), z_colour, along.z);
}

// Tops keep their colour, and each other side has its own shade. No light is involved.
float grid_shade(vec3 normal, float shading) {
    vec3 n = normalize(normal);
    return 1.0 - shading * dot(n * n, vec3(0.8, n.y < 0.0 ? 1.0 : 0.0, 0.5));
}
