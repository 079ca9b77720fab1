#include "surface.glsl"
#include "effects/water.glsl"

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

vec4 drifting(vec2 xz, vec2 heading, float scale, float speed) {
    return water_uvs(xz, heading, scale, speed, u_time, u_period);
}

void main() {
    vec2 heading = vec2(v_waves[0].x, v_waves[1].x);
    vec2 screen = gl_FragCoord.xy / vec2(textureSize(u_behind, 0));
    float depth = 1.0 / gl_FragCoord.w;
    vec4 straight = behind(screen);
    float gap = straight.a - depth;
    float fade = water_fade(gap, u_water_depth_distance);

    vec4 uvs = drifting(v_position.xz, heading, u_water_refraction_scale, u_water_refraction_speed);
    vec2 ripple = water_ripple(
        texture(u_normal_map, uvs.xy).rgb, texture(u_normal_map, uvs.zw).rgb,
        u_water_normal_strength, fade);
    vec3 swell = water_wave_normal(
        v_angles, fwidth(v_angles), v_waves[0], v_waves[1], v_waves[2], v_waves[3]);
    vec3 normal = water_normal(swell, ripple, heading);

    vec2 shifted = screen + water_refraction(ripple, u_water_refraction_strength);
    vec4 bed = behind(shifted);
    vec3 bed_at = seen_at(shifted, bed.a);
    if (water_covers(bed.a - depth, bed_at.y, v_position.y) < 0.5) {
        bed = straight;
        bed_at = seen_at(screen, bed.a);
    }
    uvs = drifting(bed_at.xz, heading, u_water_caustics_scale, u_water_caustics_speed);
    // The bed's own derivatives jump at every silhouette; the surface's do not.
    float footprint = length(fwidth(v_position.xz)) / u_water_caustics_scale;
    float level = log2(0.5 * footprint * float(textureSize(u_water_caustics, 0).x));
    bed.rgb *= water_caustics(
        textureLod(u_water_caustics, uvs.xy, level).r, textureLod(u_water_caustics, uvs.zw, level).r,
        u_water_caustics_strength, v_position.y - bed_at.y);

    uvs = drifting(v_position.xz, heading, u_water_foam_scale, u_water_foam_speed);
    float pattern = texture(u_water_foam, uvs.xy).r;
    float foam = water_foam(
        pattern, 0.5 * fwidth(pattern), water_fade(gap, u_water_foam_amount),
        u_water_foam_cutoff, u_water_foam_colour.a);
    vec4 body = water_body(
        u_water_shallow_colour, u_water_deep_colour,
        water_fade(bed.a - depth, u_water_depth_distance), u_water_foam_colour, foam);

    float sun = mix(0.45, 1.0, sun_visibility(v_position)) * max(dot(normal, u_to_sun), 0.0);
    vec3 colour = water_colour(bed.rgb, body, u_sunlight * sun + ambient_light(normal));
    vec3 to_eye = normalize(eye() - v_position);
    // What a ripple would mirror from below the horizon is the next ripple, and so the sky again.
    vec3 mirrored = vec3(0.0, abs(reflect(-to_eye, normal).y) + 0.04, 0.0);
    colour = mix(colour, sky_gradient(mirrored), water_reflectance(normal, to_eye, u_water_smoothness, foam));
    colour += u_glint_light * water_glint(normal, to_eye, u_to_glint, u_water_smoothness, foam);

    finish_surface(colour, water_colour(bed.rgb, body, vec3(1.0)), normal);
    if (u_mode == MODE_DEPTH_FADE) o_colour.rgb = srgb_to_linear(vec3(fade));
    if (u_mode == MODE_FOAM) o_colour.rgb = srgb_to_linear(vec3(foam));
}
