// Light on a thin leaf.

// In a field: `calm` is the copy's up direction, and then how far to blend towards it.
vec3 leaf_calmed(vec3 normal, vec4 calm) {
    return normalize(mix(normal, calm.xyz, calm.w));
}

// The factor on the sun's light. `visible` is 0 in shadow, but what shades a leaf is mostly other
// leaves, and light gets through those too.
float leaf_sun(vec3 normal, vec3 to_sun, float visible, float translucency) {
    return mix(visible, 1.0, translucency) * foliage_sunlight(normal, to_sun, translucency);
}
