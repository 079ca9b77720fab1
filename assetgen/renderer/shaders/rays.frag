// Rays from a low sun: the bright sky round it, smeared outwards over what stands in front.

#include "scene.glsl"
#include "pass.glsl"

uniform sampler2D u_picture;

void main() {
    const int STEPS = 32;
    vec3 ray = normalize(view_ray(v_screen));
    vec3 sun = u_to_sun * mat3(u_camera_pose);
    vec2 sun_on_screen = sun.xy / (u_lens * max(-sun.z, 0.05));
    float start = ordered_noise(PIXEL), open = 0.0;
    for (int index = 0; index < STEPS; index++) {
        // Closer together near the sun, where the gaps matter most.
        float along = (float(index) + start) / float(STEPS);
        vec2 at = mix(sun_on_screen, v_screen, along * along);
        float seen = textureLod(u_picture, 0.5 + 0.5 * at, 0.0).r / max(u_light_glow.r, 0.01);
        float inside = 1.0 - smoothstep(1.0, 1.3, max(abs(at.x), abs(at.y)));
        open += smoothstep(0.4, 0.75, seen) * inside / float(STEPS);
    }
    // Strongest through a gap: under an open sky it would only wash the picture out.
    float near = sky_near_sun(SKY, ray, 0.04), through = open * open * (1.0 - 0.65 * open);
    o_colour = vec4(through * near * near * smoothstep(0.3, 0.6, -sun.z));
}
