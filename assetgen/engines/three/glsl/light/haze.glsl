// Before the tone curve, in linear light. three's own fog comes after both.
#if defined(ASSETGEN_HAZE) && !defined(ASSETGEN_HAZED)
#define ASSETGEN_HAZED
if (ASSETGEN_LIGHTS_THIS) {
    vec3 assetgenEye = -viewMatrix[3].xyz * mat3(viewMatrix);
    gl_FragColor.rgb = assetgen_sky_fogged(
        assetgenLight.sky, gl_FragColor.rgb, assetgenEye, assetgenEye + vAssetgenView * mat3(viewMatrix));
    gl_FragColor.rgb = assetgen_sky_graded(assetgenLight.sky, gl_FragColor.rgb);
    assetgenIsHazed = true;
}
#endif
