#include "scene.glsl"
#include "effects/wind.glsl"

uniform sampler2D u_wind_map;

float gust_at(vec2 xz) {
    vec2 heading = wind_heading(u_wind_direction);
    vec2 uv = wind_map_uv(xz, heading, u_wind_speed, u_wind_scale, u_time, u_period);
    return textureLod(u_wind_map, uv, 0.0).r;
}
