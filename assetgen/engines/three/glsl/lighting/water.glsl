uniform vec3 u_horizon;
uniform vec3 u_zenith;

vec3 glints = vec3(0.0);

// White, so that three's diffuse result is the light that falls on the surface.
vec3 colour_to_light() {
    return vec3(1.0);
}

void light_water(
    IncidentLight light, vec3 at, vec3 normal, vec3 to_eye, vec3 coat, LambertMaterial material,
    inout ReflectedLight reflected
) {
    float visible = take_shadow();
    vec3 colour = light.color * RECIPROCAL_PI;
    reflected.directDiffuse += colour * water_sunlit(visible) * max(dot(normal, light.direction), 0.0);
    glints += colour * visible * water_sparkle(surface, fragment.to_eye, from_view(light.direction));
}

#undef RE_Direct
#define RE_Direct light_water

vec3 finished(vec3 falling) {
    vec3 ray = reflect(-fragment.to_eye, surface.normal);
    // What a ripple would mirror from below the horizon is the next ripple, and so the sky again.
    ray.y = abs(ray.y) + 0.04;
#if defined(USE_ENVMAP) && defined(ENVMAP_TYPE_PMREM)
    ray = mat3(viewMatrix) * normalize(ray);
    vec3 sky = getIBLRadiance(ray, ray, surface.roughness);
#else
    vec3 sky = mix(u_horizon, u_zenith, ray.y / (ray.y + 0.2));
#ifdef ASSETGEN_HAZE
    if (ASSETGEN_LIGHTS_THIS) {
        ray = water_mirrored(normalize(surface.normal + normalize(fragment.normal)), fragment.to_eye);
        sky = assetgen_sky_mirrored(assetgenLight.sky, ray);
    }
#endif
#endif
    return water_lit(surface, fragment.to_eye, falling, sky) + glints;
}
