// The vertex stage's share of blade.frag.

#include "effects/foliage.glsl"
#include "effects/stages/foliage.glsl"

centroid out vec4 v_sides;  // sunlight and the normal's Y, for the front and then the back
centroid out vec4 v_shadow_and_haze;

vec2 side_light(vec3 normal, bool front) {
    normal = foliage_normal(normal, front, u_foliage_flip_back_faces);
    normal = foliage_calmed(normal, v_calm);
    return vec2(foliage_sunlight(normal, u_to_sun, u_foliage_translucency), normal.y);
}

void light_blade(vec3 position, vec3 normal) {
    v_sides = vec4(side_light(normal, true), side_light(normal, false));
    v_shadow_and_haze = vec4(in_shadow_map(off_leaf(position)), haze_at(position));
}
