#include "surface.glsl"
#include "effects/water.glsl"
#include "effects/stages/water_surface.glsl"

uniform sampler2D u_behind;  // the opaque scene, with its eye depth in alpha
uniform vec3 u_to_glint;
uniform vec3 u_glint_light;

in vec4 v_angles;
flat in mat4 v_waves;  // from_x, from_z, slopes, pinches

// Unfiltered, so that nothing in front is blended in.
vec4 behind(vec2 screen) {
    vec2 size = vec2(textureSize(u_behind, 0));
    return texelFetch(u_behind, ivec2(clamp(screen * size, vec2(0.0), size - 1.0)), 0);
}

vec3 seen_at(vec2 screen, float eye_depth) {
    return eye() + mat3(u_camera_pose) * vec3((2.0 * screen - 1.0) * u_lens, -1.0) * eye_depth;
}

void main() {
    vec2 screen = gl_FragCoord.xy / vec2(textureSize(u_behind, 0));
    vec4 own_depth = vec4(0.0, 0.0, 0.0, 1.0 / gl_FragCoord.w);
    vec4 straight = behind(screen);
    WaterRipples ripples = water_ripples(
        v_position, v_angles, v_waves[0], v_waves[1], v_waves[2], v_waves[3],
        straight.a - own_depth.a, u_time, u_period);
    vec4 shifted = behind(screen + ripples.shift);
    WaterSurface water = water_surface_stage(
        ripples, v_position, straight - own_depth, seen_at(screen, straight.a),
        shifted - own_depth, seen_at(screen + ripples.shift, shifted.a), u_time, u_period);

    vec3 normal = water.normal, to_eye = normalize(eye() - v_position);
    float sun = mix(0.45, 1.0, sun_visibility(v_position)) * max(dot(normal, u_to_sun), 0.0);
    // What a ripple would mirror from below the horizon is the next ripple, and so the sky again.
    vec3 sky = sky_gradient(vec3(0.0, abs(reflect(-to_eye, normal).y) + 0.04, 0.0));
    vec3 colour = water_lit(water, to_eye, u_sunlight * sun + ambient_light(normal), sky);
    colour += u_glint_light * water_sparkle(water, to_eye, u_to_glint);

    finish_surface(colour, water_colour(water.bed, water.body, vec3(1.0)), normal);
    if (u_mode == MODE_DEPTH_FADE) o_colour.rgb = srgb_to_linear(vec3(ripples.fade));
    if (u_mode == MODE_FOAM) o_colour.rgb = srgb_to_linear(vec3(water.foam));
}
