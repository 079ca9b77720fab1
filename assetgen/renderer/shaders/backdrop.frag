// The sky, or level GROUND out to the horizon, traced for each pixel.

#include "light.glsl"
#include "effects/wind/maths.glsl"

uniform sampler2D u_grain;

in vec2 v_screen;
out vec4 o_colour;

float gust_at(vec2 xz) {
    vec2 uv = wind_steered_uv(
        xz, u_wind_direction, u_wind_speed, u_wind_scale, u_wind_travel, u_time, u_period);
    return textureLod(u_wind_map, uv, 0.0).r;
}

// Such modes get a neutral surround.
bool shows_data() {
    return u_mode != MODE_SHADED && u_mode != MODE_WIND_MAP;
}

// Pale, calm earth, against which green things stand out. Its grain fades before it can repeat.
vec3 ground_albedo(float away, float broad, float fine) {
    vec3 earth = mix(vec3(0.37, 0.285, 0.17), vec3(0.47, 0.385, 0.245), broad);
    return earth * (1.0 + 0.3 * (fine - 0.5) / (1.0 + 0.1 * away * away));
}

#ifdef GROUND
void main() {
    vec3 ray = normalize(view_ray(v_screen));
    vec3 hit = eye() + ray * ((eye().y - u_floor) / max(-ray.y, 1e-4));
    vec2 uv = hit.xz / (7.0 * u_span);
    float broad = texture(u_grain, uv).r;
    float fine = texture(u_grain, mat2(0.8, 0.6, -0.6, 0.8) * uv * 7.3).r;
    float sun = u_to_sun.y * sun_visibility(hit, vec3(0.0), 4.0);
    vec3 albedo = ground_albedo(length(hit.xz - u_centre.xz) / u_span, broad, fine);
    vec3 colour = albedo * (u_sunlight * sun + ambient_light(vec3(0.0, 1.0, 0.0)));
    if (u_mode == MODE_WIND_MAP) colour = srgb_to_linear(vec3(gust_at(hit.xz)));
    // From however low an eye, the horizon is soft.
    colour = mix(hazed(colour, hit), sky_fog_colour(SKY, ray), 1.0 / (1.0 + 3000.0 * ray.y * ray.y));
#ifndef DRAWN_LAST
    // A little behind where it is, so that things lying on the ground show.
    vec4 clip = u_view_projection * vec4(mix(eye(), hit, 1.002), 1.0);
    gl_FragDepth = min(0.5 + 0.5 * clip.z / clip.w, 1.0);
#endif
    o_colour = vec4(shows_data() ? vec3(0.035) : colour, 1.0);
}
#else
void main() {
    vec3 ray = normalize(view_ray(v_screen)), far = eye() + SHAFT_REACH * ray;
    // Shadow can take no more light from the sky than it has.
    vec3 sky = sky_colour(SKY, ray), lit = min(sky_fog_colour(SKY, ray), sky);
    vec3 shafts = shafts_before(far, lit, sky_fog(SKY, eye(), far));
    o_colour = vec4(shows_data() ? vec3(0.06) : sky + shafts, 1.0);
}
#endif
