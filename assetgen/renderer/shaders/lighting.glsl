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
    float highlight = 0.04 * (power + 8.0) / 8.0 * pow(facing, power);
    return s.emission + s.albedo * (sun + ambient_light(s.normal)) + sun * highlight;
}

#elif defined(LIGHTING_LEAF)
vec3 lit_surface(Fragment f, inout Surface s, vec3 face) {
#ifdef FIELD
    s.normal = leaf_calmed(s.normal, v_calm);
    float visible = v_sunlight * sun_visibility(off_leaf(f.position));
#else
    float visible = sun_visibility(f.position, face, 4.0);
#endif
    float skylit = leaf_skylit(ambient_light(vec3(0.0, 1.0, 0.0)), u_sunlight);
    float sun = leaf_sun(s.normal, u_to_sun, visible, s.translucency, skylit);
    return s.emission + s.albedo * light_on_leaf(sun, s.normal);
}

#elif defined(LIGHTING_WATER)
vec3 lit_surface(Fragment f, inout Surface s, vec3 face) {
    float sun = mix(0.45, 1.0, sun_visibility(f.position)) * max(dot(s.normal, u_to_sun), 0.0);
    // What a ripple would mirror from below the horizon is the next ripple, and so the sky again.
    vec3 mirrored = reflect(-f.to_eye, s.normal);
    vec3 sky = sky_gradient(SKY, normalize(vec3(mirrored.x, abs(mirrored.y) + 0.04, mirrored.z)));
    return water_lit(s, f.to_eye, u_sunlight * sun + ambient_light(s.normal), sky)
        + u_glint_light * water_sparkle(s, f.to_eye, u_to_glint);
}

#else
vec3 lit_surface(Fragment f, inout Surface s, vec3 face) {
    return s.emission + s.albedo;
}
#endif
