// Light on a surface that mirrors the sky. What shows through it is lit already, as its emission.

// `falling` is the light on the surface, and `sky` the colour that it mirrors.
vec3 water_lit(Surface s, vec3 to_eye, vec3 falling, vec3 sky) {
    float mirrored = water_reflectance(s.normal, to_eye, 1.0 - s.roughness, 1.0 - s.specular);
    return mix(s.emission + s.albedo * falling, sky, mirrored);
}

// The factor on a light's colour, to add to that.
float water_sparkle(Surface s, vec3 to_eye, vec3 to_light) {
    return water_glint(s.normal, to_eye, to_light, 1.0 - s.roughness, 1.0 - s.specular);
}
