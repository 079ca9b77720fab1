// One `lit_surface` for each lighting model. It may change the normal to the one that it used.

// The true normal of the triangle, on the side of the sun.
vec3 sunward_face_normal() {
    vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position)));
    return dot(face, u_to_sun) < 0.0 ? -face : face;
}

#if defined(LIGHTING_SOLID)
vec3 lit_surface(Fragment f, inout Surface s, vec3 face) {
    vec3 sun = u_sunlight * max(dot(s.normal, u_to_sun), 0.0) * sun_visibility(f.position, face, 4.0);
    float power = 2.0 / max(pow(s.roughness, 4.0), 1e-3);
    float facing = max(dot(s.normal, normalize(u_to_sun + f.to_eye)), 0.0);
    vec3 highlight = mix(vec3(0.04), s.albedo, s.metallic) * (power + 8.0) / 8.0 * pow(facing, power);
    // Metal scatters no sunlight, and mirrors a blur of the sky.
    vec3 towards = mix(s.normal, reflect(-f.to_eye, s.normal), s.metallic * (1.0 - s.roughness));
    vec3 falling = sun * (1.0 - s.metallic) + ambient_light(towards) * s.occlusion;
    return s.emission + s.albedo * falling + sun * highlight;
}

#elif defined(LIGHTING_LEAF)
#include "leaf_light.glsl"

vec3 lit_surface(Fragment f, inout Surface s, vec3 face) {
    f.position += s.shadow_shift;
#ifdef FIELD
    s.normal = leaf_calmed(s.normal, v_calm);
    float visible = v_sunlight * sun_visibility(f.position);
#else
    float visible = sun_visibility(f.position, face, 4.0);
#endif
    return s.emission + s.albedo * leaf_light(s, f.to_eye, visible);
}

#elif defined(LIGHTING_WATER)
vec3 lit_surface(Fragment f, inout Surface s, vec3 face) {
    float visible = sun_visibility(f.position);
    float sun = water_sunlit(visible) * max(dot(s.normal, u_to_sun), 0.0);
    vec3 ray = water_mirrored(normalize(s.normal + normalize(f.normal)), f.to_eye);
    vec3 sky = sky_mirrored(SKY, ray);
    return water_lit(s, f.to_eye, u_sunlight * sun + ambient_light(s.normal), sky)
        + u_sunlight * (visible * water_sparkle(s, f.to_eye, u_to_sun));
}

#else
vec3 lit_surface(Fragment f, inout Surface s, vec3 face) {
    return s.emission + s.albedo;
}
#endif
