// Lets a file with both of an effect's stages compile as a vertex shader, which calls none of these.

#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
#define look_behind(f, shift) Behind(f.position, 0.0, f.position, 0.0)
#define screen_point(f, position) vec4(position, 1.0)
