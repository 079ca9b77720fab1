// From linear light to sRGB.

#include "scene.glsl"

uniform sampler2D u_picture;

in vec2 v_screen;
out vec4 o_colour;

void main() {
    vec4 picture = texture(u_picture, 0.5 + 0.5 * v_screen);
    vec3 c = max(picture.rgb / max(picture.a, 1e-4), 0.0);
    if (u_mode == MODE_SHADED) c = sky_tone(c, u_light_exposure);
    c = mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
    o_colour = vec4(c, picture.a);
}
