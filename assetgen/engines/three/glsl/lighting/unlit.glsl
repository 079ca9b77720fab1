vec3 colour_to_light() {
    return surface.albedo;
}

vec3 finished(vec3 lit) {
    return surface.albedo + surface.emission;
}
