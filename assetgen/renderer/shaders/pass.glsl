// Lets a pass over a whole target compile as a fragment shader or as a COMPUTE shader. A GPU made
// for computing, such as an H100, runs fragment shaders on only a few of its cores.

#ifdef COMPUTE
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) writeonly uniform image2D u_target;

vec2 v_screen;
vec4 o_colour;

void shade_pixel();

void main() {
    vec2 size = vec2(imageSize(u_target));
    if (PIXEL.x > size.x || PIXEL.y > size.y) return;
    v_screen = 2.0 * PIXEL / size - 1.0;
    shade_pixel();
    imageStore(u_target, ivec2(PIXEL), o_colour);
}

#define main shade_pixel
#else
in vec2 v_screen;
out vec4 o_colour;
#endif
