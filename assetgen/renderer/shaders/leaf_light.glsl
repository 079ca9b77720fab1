// The light on a leaf, for either stage. It is linear in `visible`, which is 0 in shadow.

#include "daylight.glsl"

vec3 leaf_light(Surface s, vec3 to_eye, float visible) {
    visible *= s.sunlight;
    float skylit = leaf_skylit(u_light_ambient_above, u_sunlight);
    float sun = leaf_sun(s.normal, u_to_sun, visible, s.translucency, skylit);
    vec3 glow = sky_through_leaf(SKY, -to_eye) * (s.translucency * visible);
    return light_on_leaf(sun, s.normal, s.occlusion) + glow;
}
