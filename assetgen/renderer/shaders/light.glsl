// Sun, sky and fog on a surface, in linear light.

#include "shadow.glsl"
#include "air.glsl"
#include "daylight.glsl"

vec3 hazed(vec3 colour, vec3 position) {
    vec4 air = air_before(position);
    return colour * (1.0 - air.a) + air.rgb;
}
