// The built-ins of Godot 4's spatial shaders that ours use. What it makes read-only is a uniform.
#define CURRENT_RENDERER 2
#define RENDERER_COMPATIBILITY 0
const float PI = 3.14159265;
uniform float TIME;
uniform mat4 VIEW_MATRIX, INV_VIEW_MATRIX, INV_PROJECTION_MATRIX, MODEL_MATRIX;
#if defined(IN_vertex)
uniform mat4 MAIN_CAM_INV_VIEW_MATRIX;
uniform mat3 MODEL_NORMAL_MATRIX;
uniform vec4 CUSTOM0, CUSTOM1, CUSTOM2, CUSTOM3;
vec3 VERTEX, NORMAL;
vec2 UV, UV2;
vec4 COLOR;
#elif defined(IN_fragment)
uniform vec3 VERTEX, VIEW;
uniform vec2 UV, SCREEN_UV;
uniform bool FRONT_FACING;
vec3 NORMAL, ALBEDO, EMISSION;
float ALPHA, ROUGHNESS, SPECULAR;
#else
uniform vec3 NORMAL, LIGHT, LIGHT_COLOR;
uniform bool LIGHT_IS_DIRECTIONAL;
uniform float ATTENUATION;
vec3 DIFFUSE_LIGHT;
#endif
