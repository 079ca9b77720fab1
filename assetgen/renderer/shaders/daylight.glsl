// The sun and the sky on a surface. It reads no shadow map, so either stage can include it.

#include "scene.glsl"

// The sky from above, and the sunlit ground from below.
vec3 ambient_light(vec3 normal) {
    return sky_ambient(SKY, normal);
}

vec3 light_on_leaf(float sun, vec3 normal, float occlusion) {
    return (u_sunlight * sun + ambient_light(normal) * occlusion) * 0.85;
}
