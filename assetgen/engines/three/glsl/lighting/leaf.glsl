vec3 colour_to_light() {
    return surface.albedo;
}

void light_leaf(
    IncidentLight light, vec3 at, vec3 normal, vec3 to_eye, vec3 coat, LambertMaterial material,
    inout ReflectedLight reflected
) {
    float visible = take_shadow();
#ifdef FIELD
    visible *= v_sunlight;
#endif
    reflected.directDiffuse += light.color * BRDF_Lambert(material.diffuseColor)
        * leaf_sun(normal, light.direction, visible, surface.translucency);
}

#undef RE_Direct
#define RE_Direct light_leaf

vec3 finished(vec3 lit) {
    return 0.85 * lit + surface.emission;
}
