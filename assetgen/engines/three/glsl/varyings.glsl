// What both stages declare first.

varying vec3 v_world;
varying vec3 v_world_normal;
varying vec4 v_carried;
varying vec3 v_local;
varying vec3 v_local_normal;
varying vec3 v_tint;
varying vec2 v_uv;
// Sampled inside the triangle: MSAA would otherwise read past a card's edge.
centroid varying vec3 v_uv_and_weight;
#ifdef FIELD
varying vec4 v_calm;
centroid varying float v_sunlight;
#endif
#ifdef FADES
varying vec2 v_fade;  // the range of noise in which this level shows
#endif

uniform float u_time;
uniform float u_period;

struct Screen {
    vec2 pixel;
};
