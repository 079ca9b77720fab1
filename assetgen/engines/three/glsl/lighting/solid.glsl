// Each lighting model gives the colour that three lights, and makes the pixel from three's result.

vec3 colour_to_light() {
    return surface.albedo;
}

vec3 finished(vec3 lit) {
    return lit + surface.emission;
}
