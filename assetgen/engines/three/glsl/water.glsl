#include <assetgen/water_surface_maths>
#include <assetgen/water_surface_stage>

uniform sampler2D u_behind;
uniform sampler2D u_behind_depth;
uniform vec4 u_viewport;
uniform mat4 u_unproject;
uniform mat4 u_camera_pose;
uniform vec3 u_horizon;
uniform vec3 u_zenith;

WaterSurface water;
vec3 glints = vec3(0.0);

// Where the scene is at a pixel, in view space.
vec3 behind_at(ivec2 pixel) {
    float depth = texelFetch(u_behind_depth, pixel, 0).r;
    vec2 screen = 2.0 * (vec2(pixel) + 0.5) / u_viewport.zw - 1.0;
#ifdef USE_REVERSED_DEPTH_BUFFER
    vec4 seen = u_unproject * vec4(screen, depth, 1.0);
#else
    vec4 seen = u_unproject * vec4(screen, 2.0 * depth - 1.0, 1.0);
#endif
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    if (!isOrthographic) return seen.xyz / seen.z * (1.0 - exp2(2.0 * depth / logDepthBufFC));
#endif
    return seen.xyz / seen.w;
}

ivec2 on_screen(vec2 pixel) {
    return ivec2(clamp(pixel, vec2(0.0), u_viewport.zw - 1.0));
}

// Colour and gap, with the point in the world that was seen.
vec4 look(vec2 pixel, out vec3 at) {
    vec3 seen = behind_at(on_screen(pixel));
    at = (u_camera_pose * vec4(seen, 1.0)).xyz;
    return vec4(texelFetch(u_behind, on_screen(pixel), 0).rgb, -seen.z - vViewPosition.z);
}

// With MSAA, water is drawn in pixels whose centre something hides. That must not get foam.
vec2 past_silhouette(vec2 pixel) {
    vec2 best = pixel;
    float farthest = behind_at(on_screen(pixel)).z;
    if (-farthest > vViewPosition.z) return pixel;
    for (int tap = 0; tap < 9; tap++) {
        vec2 beside = pixel + vec2(tap % 3 - 1, tap / 3 - 1);
        float z = behind_at(on_screen(beside)).z;
        if (z < farthest) best = beside;
        farthest = min(farthest, z);
    }
    return best;
}

// White, so that three's diffuse result is the light that falls on the water.
Surface surface_here() {
    vec2 pixel = past_silhouette(gl_FragCoord.xy - u_viewport.xy);
    vec3 straight_at, shifted_at;
    vec4 straight = look(pixel, straight_at);
    WaterRipples ripples = water_ripples(
        v_world, v_angles, v_waves[0], v_waves[1], v_waves[2], v_waves[3],
        straight.a, u_time, u_period);
    vec4 shifted = look(pixel + ripples.shift * u_viewport.zw, shifted_at);
    water = water_surface_stage(
        ripples, v_world, straight, straight_at, shifted, shifted_at, u_time, u_period);
    return Surface(vec4(1.0), water.normal, 1.0);
}

void light_water(
    IncidentLight light, vec3 at, vec3 normal, vec3 to_eye, vec3 coat, LambertMaterial material,
    inout ReflectedLight reflected
) {
    float visible = take_shadow();
    vec3 colour = light.color * RECIPROCAL_PI;
    reflected.directDiffuse += colour * mix(0.45, 1.0, visible) * max(dot(normal, light.direction), 0.0);
    mat3 to_world = mat3(u_camera_pose);
    glints += colour * visible * water_sparkle(water, to_world * to_eye, to_world * light.direction);
}

#undef RE_Direct
#define RE_Direct light_water

vec3 water_finished(vec3 falling, vec3 view_to_eye) {
#ifdef UNLIT
    return water_colour(water.bed, water.body, vec3(1.0));
#endif
    vec3 to_eye = mat3(u_camera_pose) * view_to_eye, ray = reflect(-to_eye, water.normal);
    // What a ripple would mirror from below the horizon is the next ripple, and so the sky again.
    ray.y = abs(ray.y) + 0.04;
#if defined(USE_ENVMAP) && defined(ENVMAP_TYPE_PMREM)
    ray = mat3(viewMatrix) * normalize(ray);
    vec3 sky = getIBLRadiance(ray, ray, 1.0 - u_water_smoothness);
#else
    vec3 sky = mix(u_horizon, u_zenith, ray.y / (ray.y + 0.2));
#endif
    return water_lit(water, to_eye, falling, sky) + glints;
}
