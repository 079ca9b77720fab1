// Sky, fog and tone curve: pure functions in linear light, for GLSL 330, GLSL ES 3.0 and Godot.
// A `ray` is a unit vector away from the eye. asset/sky.py describes the fields and fills them.

struct Sky {
    vec3 to_sun;
    vec3 sunlight;
    vec3 ambient_above;
    vec3 ambient_below;
    vec3 zenith;
    vec3 horizon;
    vec3 glow;
    vec3 cloud_lit;
    vec3 cloud_shade;
    float clouds;
    float clearness;
    float night;
    float lowness;
    float haze_density;
    float haze_height;
    float mist_density;
    float mist_height;
    float fog_level;
    float exposure;
};

// Sky from above and ground from below. A low sun's glow also warms what faces it, in any shade.
vec3 sky_ambient(Sky s, vec3 normal) {
    float facing = max(dot(normal, s.to_sun) + 0.3, 0.0) * s.lowness * s.clearness;
    vec3 warmth = s.glow * (0.8 * s.ambient_above.g / max(s.glow.r, s.glow.b + 0.001));
    return mix(s.ambient_below, s.ambient_above, 0.5 + 0.5 * normal.y) + warmth * (facing * facing);
}

// 1 at the sun, and a half at the angle whose cosine is 1 - `spread`.
float sky_near_sun(Sky s, vec3 ray, float spread) {
    return spread / (spread + max(1.0 - dot(ray, s.to_sun), 0.0));
}

// The horizon has this colour too, so that far things fade into the sky behind them.
vec3 sky_fog_colour(Sky s, vec3 ray) {
    float near = sky_near_sun(s, ray, 0.36);
    return mix(s.horizon, s.glow, near * near);
}

// The light that a low sun sends on through a fully translucent leaf, to an eye behind it.
vec3 sky_through_leaf(Sky s, vec3 ray) {
    float through = 1.8 * s.lowness * sky_near_sun(s, ray, 0.16);
    return s.sunlight * vec3(1.15, 1.1, 0.5) * through;
}

// The mean density, as a share of that at height 0 and below, along a line between two heights.
float sky_layer(float from, float to) {
    float low = min(from, to);
    float high = max(max(from, to), low + 0.01);
    float under = min(high, 0.0) - min(low, 0.0);
    return (under + exp(-max(low, 0.0)) - exp(-max(high, 0.0))) / (high - low);
}

// How much of a point the haze and the mist hide, from 0 to 1.
float sky_fog(Sky s, vec3 eye, vec3 point) {
    float from = eye.y - s.fog_level;
    float to = point.y - s.fog_level;
    float density = s.haze_density * sky_layer(from / s.haze_height, to / s.haze_height);
    if (s.mist_density > 0.0) {
        density += s.mist_density * sky_layer(from / s.mist_height, to / s.mist_height);
    }
    return 1.0 - exp(-density * distance(eye, point));
}

vec3 sky_fogged(Sky s, vec3 colour, vec3 eye, vec3 point) {
    return mix(colour, sky_fog_colour(s, normalize(point - eye)), sky_fog(s, eye, point));
}

// How much of the sky fog hides, seen from the ground. A clear day's haze is in its colours already.
float sky_veil(Sky s, vec3 ray) {
    float overhead = max(s.haze_density * s.haze_height - 0.2, 0.0) * 0.35;
    return 1.0 - exp(-(overhead + 0.3 * s.mist_density * s.mist_height) / max(ray.y, 0.001));
}

// The sky without clouds, sun or stars. It is cheap, and suits a rough mirror.
vec3 sky_gradient(Sky s, vec3 ray) {
    float rise = max(ray.y, 0.0);
    float near = sky_near_sun(s, ray, 0.03);
    float high = rise / (rise + 0.24) * (1.0 - 0.85 * near) * (1.0 - sky_veil(s, ray));
    // Mixed as the eye sees them, or a bright horizon would swamp the whole sky.
    vec3 root = mix(sqrt(sky_fog_colour(s, ray)), sqrt(s.zenith), high);
    return root * root;
}

// In whole numbers, since a GPU may round the same corner differently for two cells.
float sky_hash(vec2 cell) {
    uint bits = (uint(int(cell.x) + 4099) * 374761393u) ^ (uint(int(cell.y) + 4111) * 668265263u);
    bits = (bits ^ (bits >> 13u)) * 1274126177u;
    return float(int(bits >> 8u)) / 16777216.0;
}

float sky_noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 t = at - cell;
    t = t * t * (3.0 - 2.0 * t);
    return mix(
        mix(sky_hash(cell), sky_hash(cell + vec2(1.0, 0.0)), t.x),
        mix(sky_hash(cell + vec2(0.0, 1.0)), sky_hash(cell + vec2(1.0, 1.0)), t.x), t.y);
}

// The clouds' colour, and how much they cover.
vec4 sky_clouds(Sky s, vec3 ray) {
    vec2 at = ray.xz / (max(ray.y, 0.0) + 0.22) * 2.6 + vec2(3.7, 8.2);
    vec2 turned = vec2(0.8 * at.x + 0.6 * at.y, 0.8 * at.y - 0.6 * at.x);
    float broad = sky_noise(turned);
    float billows = 0.26 * sky_noise(at * 2.7) + 0.11 * sky_noise(turned * 7.3);
    float depth = 0.63 * broad + billows - mix(0.95, 0.12, sqrt(s.clouds) * (0.6 + 0.4 * s.clouds));
    // Lit where there is less cloud towards the sun, and where it is thin.
    vec2 shift = 0.25 * (s.to_sun.xz - ray.xz) - 0.15 * ray.xz;
    shift = vec2(0.8 * shift.x + 0.6 * shift.y, 0.8 * shift.y - 0.6 * shift.x);
    float sunward = broad - sky_noise(turned + shift);
    float lit = smoothstep(-0.25, 0.25, sunward + 0.2 - (0.55 + 0.95 * s.clearness) * depth);
    vec3 colour = mix(s.cloud_shade, s.cloud_lit, lit);
    colour += s.glow * (0.55 * lit * sky_near_sun(s, ray, 0.025));
    return vec4(colour, smoothstep(0.0, 0.1, depth) * smoothstep(0.01, 0.15, ray.y) * 0.92);
}

// The sky for a mirror: without the sun's disc, whose place the glints take.
vec3 sky_mirrored(Sky s, vec3 ray) {
    vec4 cloud = sky_clouds(s, ray);
    return mix(sky_gradient(s, ray), cloud.rgb, cloud.a * (1.0 - sky_veil(s, ray)));
}

float sky_stars(vec3 ray) {
    // This projection keeps them round.
    vec2 at = ray.xz / (1.0 + abs(ray.y)) * 75.0;
    vec2 cell = floor(at);
    float rank = sky_hash(cell);
    vec2 place = 0.2 + 0.6 * vec2(sky_hash(cell + 17.0), sky_hash(cell + 43.0));
    float bright = 0.12 * step(0.55, rank) + 1.2 * pow(rank, 18.0);
    return bright * (1.0 - smoothstep(0.02, 0.1 + 0.03 * bright, distance(at - cell, place)));
}

// The sun or the moon, with its halo.
vec3 sky_disc(Sky s, vec3 ray) {
    float away = distance(ray, s.to_sun);
    float disc = 1.0 - smoothstep(mix(0.006, 0.018, s.night), 0.02, away);
    vec3 face = s.sunlight * 12.0;
    if (s.night > 0.0) {
        float seas = smoothstep(0.35, 0.7, sky_noise((ray.xy + ray.zz * vec2(0.7, 0.0)) * 95.0));
        face = mix(face, vec3(0.95, 1.0, 1.1) * (1.0 - 0.3 * seas), s.night);
    }
    return (face * (disc * disc) + s.glow * (1.6 * sky_near_sun(s, ray, 0.0008))) * s.clearness;
}

// The whole sky. Below the horizon it is the fog's colour.
vec3 sky_colour(Sky s, vec3 ray) {
    float clear = 1.0 - sky_veil(s, ray);
    vec3 colour = sky_gradient(s, ray);
    if (s.night > 0.0) {
        float dark = s.night * s.night * s.clearness * (1.0 - sky_near_sun(s, ray, 0.01));
        colour += vec3(0.8, 0.9, 1.0) * (sky_stars(ray) * dark * clear * smoothstep(0.02, 0.2, ray.y));
    }
    vec4 cloud = sky_clouds(s, ray);
    colour = mix(colour, cloud.rgb, cloud.a * clear);
    return colour + sky_disc(s, ray) * ((1.0 - 0.6 * cloud.a) * smoothstep(-0.004, 0.012, ray.y));
}

// By night the eye loses colour, and what is dim turns blue. It comes before the tone curve.
vec3 sky_graded(Sky s, vec3 colour) {
    float seen = dot(colour, vec3(0.15, 0.6, 0.25));
    return mix(colour, seen * vec3(0.55, 0.95, 1.7), 0.45 * s.night / (1.0 + 4.0 * seen));
}

// Leaves colours as they are up to the knee, and then rolls them off. Only the brightest turn white.
vec3 sky_tone(vec3 colour, float exposure) {
    vec3 exposed = colour * exposure;
    float peak = max(max(exposed.r, exposed.g), max(exposed.b, 0.8));
    float rolled = 1.0 - 0.04 / (peak - 0.6);
    float over = max(peak - 1.2, 0.0);
    vec3 kept = exposed / peak;
    // By way of yellow rather than pink, as a sunset does.
    vec3 rest = 1.0 - kept;
    return rolled * mix(kept, 1.0 - 0.4 * rest * rest * rest, over / (over + 1.5));
}
