// The sky, and level ground out to the horizon.

#include "light.glsl"
#include "ground.glsl"
#include "effects/wind/maths.glsl"

uniform sampler2D u_grain;

float gust_at(vec2 xz) {
    vec2 uv = wind_steered_uv(
        xz, u_wind_direction, u_wind_speed, u_wind_scale, u_wind_travel, u_time, u_period);
    return textureLod(u_wind_map, uv, 0.0).r;
}

// Such modes get a neutral surround.
bool shows_data() {
    return u_mode != MODE_SHADED && u_mode != MODE_WIND_MAP;
}

// `steps` lead from the point to those of the next pixel across, and of the next one up.
float grain_at(vec2 xz, mat2 steps, mat2 to_uv) {
    return textureGrad(u_grain, to_uv * xz, to_uv * steps[0], to_uv * steps[1]).r;
}

// Pale, calm earth, against which green things stand out. Its grain fades before it can repeat.
vec3 ground_albedo(vec2 xz, mat2 steps) {
    float broad = grain_at(xz, steps, mat2(1.0 / (7.0 * u_span)));
    float fine = grain_at(xz, steps, mat2(0.8, 0.6, -0.6, 0.8) * (7.3 / (7.0 * u_span)));
    float away = length(xz - u_centre.xz) / u_span;
    vec3 earth = mix(vec3(0.37, 0.285, 0.17), vec3(0.47, 0.385, 0.245), broad);
    return earth * (1.0 + 0.3 * (fine - 0.5) / (1.0 + 0.1 * away * away));
}

vec3 ground_seen(vec3 ray, vec3 hit, mat2 steps) {
    float sun = u_to_sun.y * sun_visibility(hit, vec3(0.0), 4.0);
    vec3 falling = u_sunlight * sun + ambient_light(vec3(0.0, 1.0, 0.0));
    vec3 colour = ground_albedo(hit.xz, steps) * falling;
    if (u_mode == MODE_WIND_MAP) colour = srgb_to_linear(vec3(gust_at(hit.xz)));
    // From however low an eye, the horizon is soft.
    colour = mix(hazed(colour, hit), sky_fog_colour(SKY, ray), 1.0 / (1.0 + 3000.0 * ray.y * ray.y));
    return shows_data() ? vec3(0.035) : colour;
}

vec3 sky_seen(vec3 ray) {
    vec3 far = eye() + SHAFT_REACH * ray;
    // Shadow can take no more light from the sky than it has.
    vec3 sky = sky_colour(SKY, ray), lit = min(sky_fog_colour(SKY, ray), sky);
    return shows_data() ? vec3(0.06) : sky + shafts_before(far, lit, sky_fog(SKY, eye(), far));
}

// For a compute shader, which has no derivatives.
vec3 backdrop_traced(vec2 screen) {
    vec3 ray = normalize(view_ray(screen));
    if (ray.y >= 0.0) return sky_seen(ray);
    vec3 hit = ground_hit(ray), pixel = vec3(2.0 / vec2(textureSize(u_sample_depths)), 0.0);
    vec3 across = ground_hit(normalize(view_ray(screen + pixel.xz)));
    vec3 up = ground_hit(normalize(view_ray(screen + pixel.zy)));
    return ground_seen(ray, hit, mat2(across.xz - hit.xz, up.xz - hit.xz));
}
