// The hooks of effects/wind/plant.glsl.

uniform sampler2D u_trail_map;

#include "effects/common/push_hooks.glsl"
