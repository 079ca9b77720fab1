// The fog between the eye and a point. Under a low sun, shadows cut shafts into it.

#include "scene.glsl"

// The shafts' texture has a tile for each of these depths, each a small copy of the picture.
const ivec2 SHAFT_TILES = ivec2(4, 4);
const int SHAFT_SLICES = SHAFT_TILES.x * SHAFT_TILES.y;
const float SHAFT_NEAR = 2.0, SHAFT_SLICES_A_DOUBLING = 2.2;
const float SHAFT_REACH = SHAFT_NEAR * (exp2(float(SHAFT_SLICES) / SHAFT_SLICES_A_DOUBLING) - 1.0);

// How far the shafts reach at a slice. It is 0 before the first.
float shaft_distance(float slice) {
    return SHAFT_NEAR * (exp2((slice + 1.0) / SHAFT_SLICES_A_DOUBLING) - 1.0);
}

#ifdef SHAFTS
uniform sampler2D u_shafts;  // the share of the fog so far that lies in shadow

float shaft_slice(vec2 uv, float slice) {
    vec2 tile = vec2(mod(slice, float(SHAFT_TILES.x)), floor(slice / float(SHAFT_TILES.x)));
    return textureLod(u_shafts, (tile + uv) / vec2(SHAFT_TILES), 0.0).r;
}
#endif

// What to add to fog that was lit all the way to a point, for the part of it that lies in shadow.
vec3 shafts_before(vec3 position, vec3 fog_colour, float hidden) {
#ifdef SHAFTS
    vec4 clip = u_view_projection * vec4(position, 1.0);
    vec2 rim = 0.5 * vec2(SHAFT_TILES) / vec2(textureSize(u_shafts, 0));
    vec2 uv = clamp(0.5 + 0.5 * clip.xy / max(clip.w, 1e-4), rim, 1.0 - rim);
    float away = distance(position, eye());
    float slice = log2(away / SHAFT_NEAR + 1.0) * SHAFT_SLICES_A_DOUBLING - 1.0;
    slice = clamp(slice, 0.0, float(SHAFT_SLICES) - 1.001);
    float before = floor(slice);
    float shaded = mix(shaft_slice(uv, before), shaft_slice(uv, before + 1.0), slice - before);
    // Beyond the last slice, all fog is lit.
    shaded *= hidden * min(SHAFT_REACH / away, 1.0);
    vec3 unlit = min(vec3(0.35, 0.7, 0.6) * u_light_ambient_above + 0.12 * fog_colour, fog_colour);
    return (unlit - fog_colour) * (shaded * u_shaft_strength);
#else
    return vec3(0.0);
#endif
}

// The light that fog adds in front of a point, and how much of the point it hides.
vec4 air_before(vec3 position) {
    float hidden = sky_fog(SKY, eye(), position);
    vec3 colour = sky_fog_colour(SKY, normalize(position - eye()));
    return vec4(colour * hidden + shafts_before(position, colour, hidden), hidden);
}
