// Light on a thin leaf.

// The share of the light on a leaf that it gives back. Meadows and impostors allow for it.
float leaf_dimming() {
    return 0.85;
}

// In a field: `calm` is the copy's up direction, and then how far to blend towards it.
vec3 leaf_calmed(vec3 normal, vec4 calm) {
    return normalize(mix(normal, calm.xyz, calm.w));
}

// 1 under the open sky, and 0 where no light reaches. A shadow map cannot tell leaves from a roof,
// but the ambient light can. Daylight has at least a sixth as much of it as of the sun's.
// Dusk has less, and its sun has more leaves to pass.
float leaf_skylit(vec3 ambient, vec3 sunlight) {
    vec3 luminance = vec3(0.2126, 0.7152, 0.0722);
    float open = clamp(6.0 * dot(ambient, luminance) / max(dot(sunlight, luminance), 1e-6), 0.0, 1.0);
    return open * open * open;
}

// The share of the sun that reaches a leaf. `visible` is 0 in shadow, but out of doors what shades
// a leaf is mostly other leaves, and light gets through those too.
float leaf_reached(float visible, float translucency, float skylit) {
    return mix(visible, 1.0, translucency * skylit);
}

// The factor on the sun's light.
float leaf_sun(vec3 normal, vec3 to_sun, float visible, float translucency, float skylit) {
    return leaf_reached(visible, translucency, skylit) * foliage_sunlight(normal, to_sun, translucency);
}
