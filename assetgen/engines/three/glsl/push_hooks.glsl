// The hooks through which wind finds interactors and trails.

uniform vec4 u_interactors[MAX_INTERACTORS];
uniform float u_interactor_powers[MAX_INTERACTORS];
uniform int u_interactor_count;
uniform vec3 u_pushed_box[2];
uniform sampler2D u_trail_map;
uniform vec3 u_trail_square;

#include <assetgen/effects/stages/push_hooks.glsl>
