// Sun, sky and fog on a surface, in linear light.

#include "shadow.glsl"
#include "air.glsl"

// The sky from above, and the sunlit ground from below.
vec3 ambient_light(vec3 normal) {
    return sky_ambient(SKY, normal);
}

vec3 hazed(vec3 colour, vec3 position) {
    vec4 air = air_before(position);
    return colour * (1.0 - air.a) + air.rgb;
}

vec3 light_on_leaf(float sun, vec3 normal, float occlusion) {
    return (u_sunlight * sun + ambient_light(normal) * occlusion) * 0.85;
}
