varying vec3 v_world;
varying vec3 v_world_normal;
varying vec3 v_tint;
varying vec2 v_uv;
#if defined(GRID) || defined(COVERAGE)
varying vec3 v_local;
varying vec3 v_local_normal;
#endif
#ifdef FOLIAGE
// Sampled inside the triangle: MSAA would otherwise read past a card's edge.
centroid varying vec3 v_uv_and_weight;
#endif
#ifdef FIELD
varying vec4 v_calm;
centroid varying float v_sunlight;
#endif
#ifdef WATER
varying vec4 v_angles;
varying mat4 v_waves;
#endif

uniform float u_time;
uniform float u_period;
