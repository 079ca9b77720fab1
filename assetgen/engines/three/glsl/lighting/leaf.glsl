// three adds the ambient light last, so what gets through other leaves waits for it.
vec3 direct_light = vec3(0.0);
vec3 through_leaves = vec3(0.0);
vec3 backlit = vec3(0.0);

#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif

vec3 colour_to_light() {
    return surface.albedo;
}

void light_leaf(
    IncidentLight light, vec3 at, vec3 normal, vec3 to_eye, vec3 coat, LambertMaterial material,
    inout ReflectedLight reflected
) {
    float visible = take_shadow() * surface.sunlight;
#ifdef FIELD
    visible *= v_sunlight;
#endif
    float indoors = leaf_sun(normal, light.direction, visible, surface.translucency, 0.0);
    float outdoors = leaf_sun(normal, light.direction, visible, surface.translucency, 1.0);
    reflected.directDiffuse += light.color * BRDF_Lambert(material.diffuseColor) * indoors;
    direct_light += light.color;
    through_leaves += light.color * (outdoors - indoors);
#ifdef ASSETGEN_HAZE
    if (ASSETGEN_LIGHTS_THIS && dot(from_view(light.direction), assetgenLight.sky.to_sun) > 0.9999) {
        backlit = assetgen_sky_through_leaf(assetgenLight.sky, -fragment.to_eye) * visible;
    }
#endif
}

void light_leaf_all_round(
    vec3 ambient, vec3 at, vec3 normal, vec3 to_eye, vec3 coat, LambertMaterial material,
    inout ReflectedLight reflected
) {
    reflected.indirectDiffuse += BRDF_Lambert(material.diffuseColor)
        * (ambient + through_leaves * leaf_skylit(ambient, direct_light));
}

#undef RE_Direct
#define RE_Direct light_leaf
#undef RE_IndirectDiffuse
#define RE_IndirectDiffuse light_leaf_all_round

vec3 finished(vec3 lit) {
    return leaf_dimming() * lit + backlit * surface.albedo * surface.translucency + surface.emission;
}
