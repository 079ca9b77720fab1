// Light on a surface that mirrors. What shows through it is lit already, as its emission.

// `falling` is the light on the surface, and `sky` the colour that it mirrors where it found no scene.
vec3 water_lit(Surface s, vec3 to_eye, vec3 falling, vec3 sky) {
    float mirrored = water_reflectance(s.normal, to_eye, 1.0 - s.roughness, 1.0 - s.specular);
    return mix(s.emission + s.albedo * falling, mix(sky, s.mirrored.rgb, s.mirrored.a), mirrored);
}

// The factor on a light's colour, to add to that.
float water_sparkle(Surface s, vec3 to_eye, vec3 to_light) {
    return water_glint(s.normal, to_eye, to_light, 1.0 - s.roughness, 1.0 - s.specular);
}

// The share of a light that counts. It spreads into shadows, under water and through foam.
float water_sunlit(float visible) {
    return mix(0.35, 1.0, visible);
}
