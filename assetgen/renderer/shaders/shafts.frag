// The shafts' texture, in two passes: each slice's fog and its part in shadow, and then their SUM.

#include "shadow.glsl"
#include "air.glsl"

uniform sampler2D u_slices;

in vec2 v_screen;
out vec4 o_colour;

void main() {
    vec2 tiled = (0.5 + 0.5 * v_screen) * vec2(SHAFT_TILES), uv = fract(tiled);
    int slice = int(tiled.x) + SHAFT_TILES.x * int(tiled.y);
#ifdef SUM
    // Each slice is read off centre, which blurs the sum for nothing.
    vec2 texel = vec2(SHAFT_TILES) / vec2(textureSize(u_slices, 0)), sums = vec2(0.0);
    for (int index = 0; index <= slice; index++) {
        vec2 at = clamp(uv + texel * (float(index & 1) - 0.5), 0.5 * texel, 1.0 - 0.5 * texel);
        vec2 tile = vec2(index % SHAFT_TILES.x, index / SHAFT_TILES.x);
        sums += textureLod(u_slices, (tile + at) / vec2(SHAFT_TILES), 0.0).rg;
    }
    o_colour = vec4(sums.x / max(sums.y, 1e-4));
#else
    const int STEPS = 4;
    vec3 ray = normalize(view_ray(2.0 * uv - 1.0));
    float from = shaft_distance(float(slice - 1)), to = shaft_distance(float(slice));
    float start = ordered_noise(gl_FragCoord.xy);
    float shaded = 0.0;
    for (int index = 0; index < STEPS; index++) {
        float away = mix(from, to, (float(index) + start) / float(STEPS));
        shaded += (1.0 - sun_visibility(eye() + ray * away)) / float(STEPS);
    }
    float fog = sky_fog(SKY, eye(), eye() + ray * to) - sky_fog(SKY, eye(), eye() + ray * from);
    o_colour = vec4(shaded, 1.0, 0.0, 0.0) * max(fog, 0.0);
#endif
}
