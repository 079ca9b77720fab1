// What mesh.vert passes to the fragment stage. VARYING is `out` there and `in` here.

VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec4 v_carried;
VARYING vec3 v_local;
VARYING vec3 v_local_normal;
VARYING vec2 v_uv;
// Sampled inside the triangle: MSAA would otherwise read past a card's edge.
centroid VARYING vec2 v_uv_inside;
centroid VARYING float v_weight;
#ifdef TINTED
centroid VARYING vec3 v_vertex_tint;
#endif
#ifdef FIELD
flat VARYING vec3 v_copy_tint;
flat VARYING vec4 v_calm;  // the ground's normal, and how far to blend towards it
centroid VARYING float v_sunlight;
#endif
#ifdef FADES
flat VARYING int v_fade;  // samples.glsl unpacks it
VARYING vec4 v_far_air;
#endif
#ifdef CROWN
VARYING vec3 v_in_shade;  // the factor on the texture, and what full sun adds to it
VARYING vec3 v_in_sun;
VARYING vec3 v_sunward;
flat VARYING int v_cascade;
#endif
#ifdef LIT_BY_VERTEX
centroid VARYING vec4 v_sides;  // sunlight and the normal's Y, for the front and then the back
centroid VARYING vec4 v_air;
centroid VARYING vec3 v_glow;
#endif

struct Screen {
    vec2 pixel;
    float eye_depth;
};
