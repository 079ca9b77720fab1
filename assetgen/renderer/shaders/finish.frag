// Contact shading, the sun's rays, the tone curve, and the turn from linear light to sRGB.

#include "ground.glsl"
#include "pass.glsl"

uniform sampler2D u_picture;

#ifdef RAYS
uniform sampler2D u_rays;
#endif

#ifdef CONTACT
uniform sampler2D u_depths;
uniform sampler2D u_creases;

// From those of the four nearest creases that lie on this pixel's surface.
float contact_shade(vec2 uv) {
    vec4 creases = textureGather(u_creases, uv);
    if (dot(creases, vec4(1.0)) == 0.0) return 1.0;
    float depth = drawn_depth(uv);
    vec2 t = fract(uv * vec2(textureSize(u_creases, 0)) - 0.5);
    vec4 weights = vec4(1.0 - t.x, t.x, t.x, 1.0 - t.x) * vec4(t.y, t.y, 1.0 - t.y, 1.0 - t.y);
    weights *= depths_alike(textureGather(u_depths, uv), depth);
    return 1.0 / (1.0 + 2.2 * u_contact * dot(weights, creases) / (dot(weights, vec4(1.0)) + 0.003));
}
#endif

void main() {
    vec2 uv = 0.5 + 0.5 * v_screen;
    vec4 picture = texture(u_picture, uv);
    vec3 c = max(picture.rgb / max(picture.a, 1e-4), 0.0);
#ifdef CONTACT
    c *= contact_shade(uv);
#endif
#ifdef RAYS
    vec2 aside = 0.5 / vec2(textureSize(u_rays, 0));
    float rays = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        rays += texture(u_rays, uv + aside * (2.0 * vec2(corner & 1, corner >> 1) - 1.0)).r;
    }
    c += u_light_glow * (0.28 * u_shaft_strength * rays);
#endif
    if (u_mode == MODE_SHADED) c = sky_tone(sky_graded(SKY, c), u_light_exposure);
    c = mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
    o_colour = vec4(c, picture.a);
}
