// Water: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.
// For HLSL, include prelude.hlsl first. Colours are linear. Positions are in world space, +Y up.
//
// The four waves are the four components of a vec4. In the vertex stage:
//
//   sizes  = water_sizes(wave_falloff);       k      = water_wavenumbers(sizes, wave_frequency)
//   rises  = water_rises(sizes, ...);         swings = water_swings(rises, k, ...)
//   from_x = cos(radians(wave_directions));   from_z = -sin(radians(wave_directions))
//   angles = water_angles(position.xz, ...)   linear in position, so it can be interpolated
//   position += water_offset(angles, from_x, from_z, rises, swings)
//
// In the fragment stage, after the opaque scene, with heading = (from_x.x, from_z.x):
//
//   gap     = the scene's eye depth - the surface's
//   ripple  = water_ripple(the normal map at .xy and .zw of water_uvs(...), ...)
//   normal  = water_normal(water_wave_normal(...), ripple, heading)
//   bed     = the scene at screen UV + water_refraction(...) if water_covers(...) it, else unmoved
//   bed    *= water_caustics(the caustics map at .xy and .zw of water_uvs(the bed's XZ, ...), ...)
//   foam    = water_foam(the foam map at .xy of water_uvs(...), ...)
//   colour  = water_colour(bed, water_body(...), ...)
//   colour  = mix(colour, what lies along water_mirrored(...), water_reflectance(...))
//             + a light * water_glint(...)
//
// Where it flows, water_running(...) fades the waves out, and each map gives way to two copies of
// itself that ride the flow: see water_current. water_churn(...) adds the foam of rapids.

// 0..1 through four cycles, with rates snapped to whole cycles per period so that motion loops.
vec4 water_phases(vec4 per_second, float seconds, float period) {
    vec4 cycles = max(floor(per_second * period + 0.5), sign(per_second));
    return fract(fract(seconds / period) * cycles);
}

vec4 water_sizes(float falloff) {
    return vec4(1.0, falloff, falloff * falloff, falloff * falloff * falloff);
}

vec4 water_wavenumbers(vec4 sizes, float frequency) {
    return 6.2831853 * frequency / sizes;
}

vec4 water_rises(vec4 sizes, float amplitude, float count) {
    return sizes * amplitude * clamp(count - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
}

// Held below the swing at which crests would fold over.
vec4 water_swings(vec4 rises, vec4 k, float steepness) {
    return rises * min(steepness, 0.9 / max(dot(rises, k), 1e-6));
}

// Shorter waves cycle faster, as in deep water.
vec4 water_angles(
    vec2 xz, vec4 from_x, vec4 from_z, vec4 k, float speed, float seconds, float period
) {
    vec4 phases = water_phases(sqrt(k / k.x) * (speed / 6.2831853), seconds, period);
    return k * (from_x * xz.x + from_z * xz.y) + 6.2831853 * phases;
}

vec3 water_offset(vec4 angles, vec4 from_x, vec4 from_z, vec4 rises, vec4 swings) {
    vec4 swung = swings * cos(angles);
    return vec3(dot(swung, from_x), dot(rises, sin(angles)), dot(swung, from_z));
}

// The exact normal of that surface. `slopes` is rises * k, and `pinches` is swings * k.
// `blur` is how far the angles change across a pixel: waves too fine to draw are left out.
vec3 water_wave_normal(
    vec4 angles, vec4 blur, vec4 from_x, vec4 from_z, vec4 slopes, vec4 pinches
) {
    vec4 kept = clamp(1.25 - blur, 0.0, 1.0);
    vec4 slope = kept * slopes * cos(angles);
    vec4 pinch = kept * pinches * sin(angles);
    float shear = -dot(pinch, from_x * from_z);
    vec3 along_x = vec3(1.0 - dot(pinch, from_x * from_x), dot(slope, from_x), shear);
    vec3 along_z = vec3(shear, dot(slope, from_z), 1.0 - dot(pinch, from_z * from_z));
    return normalize(cross(along_z, along_x));
}

// Two UVs that drift in opposite directions, the first with the first wave. Each map is turned
// so that it scrolls along U alone, which loops in any direction.
vec4 water_uvs(vec2 xz, vec2 heading, float scale, float speed, float seconds, float period) {
    vec2 uv = vec2(-dot(xz, heading), xz.x * heading.y - xz.y * heading.x) / scale;
    vec4 travelled = water_phases(vec4(1.0, 1.37, 0.0, 0.0) * (speed / scale), seconds, period);
    return vec4(uv.x - travelled.x, uv.y, -1.37 * uv.x - travelled.y, 0.41 - 1.37 * uv.y);
}

// 0 for still water, and 1 where the XZ velocity `flow` has taken over from waves and drift.
float water_running(vec2 flow) {
    return smoothstep(0.02, 0.3, length(flow));
}

// One of two copies of a map, 0 or 1, that ride the flow for about a second and then start again
// elsewhere. XY is how far it has come, Z its weight, and W an offset for its UV. The squares of
// the two weights add up to 1, which keeps the contrast steady, so that the water does not pulse.
vec4 water_current(vec2 flow, float copy, float seconds, float period) {
    float rides = max(floor(period + 0.5), 1.0);
    float clock = fract(fract(seconds / period) + 0.5 * copy / rides) * rides;
    float age = fract(clock);
    return vec4(
        flow * ((age - 0.5) * period / rides), sin(3.1415927 * age),
        fract(0.618034 * floor(clock) + 0.27 * copy));
}

// 0..1: how white the water is, from its speed along a surface with that unit normal, and its slope.
float water_churn(vec2 flow, vec3 normal) {
    float speed = length(flow) / max(abs(normal.y), 0.2);
    return 0.7 * smoothstep(0.7, 2.8, speed) + 0.25 * smoothstep(0.1, 0.7, length(normal.xz));
}

// A flow map's red and green, with 128 for none, add to the flow: along it, and across it.
vec2 water_bent(vec2 flow, vec2 stored) {
    vec2 added = (255.0 * stored - 128.0) / 127.0;
    return flow * (1.0 + added.x) + vec2(-flow.y, flow.x) * added.y;
}

// A few flecks of foam where `churn` is 0, and white water where it is 1. `lace` is the foam map,
// and `rafts` a blurred and larger copy, less its mean.
float water_rapids(float lace, float rafts, float churn) {
    return smoothstep(0.0, 0.85, 0.8 * lace + 0.9 * rafts - 0.55 + 0.9 * churn) * min(0.35 + 1.6 * churn, 1.0);
}

// Bubbles under churning water make it pale and milky.
vec4 water_aerated(vec4 body, vec4 foam_colour, float churn) {
    vec4 milk = vec4(foam_colour.rgb * vec3(0.5, 0.72, 0.75), 1.0);
    return mix(body, max(body, milk), 0.5 * smoothstep(0.3, 1.0, churn) * foam_colour.a);
}

// Rings that spread from an interactor, at `offset` from it, and that the flow sweeps downstream.
// XY is their slope along X and Z, and Z the stirring at their heart. `phase` runs from 0 to 1.
vec3 water_rings(vec3 offset, float radius, vec2 flow, float phase, float footprint) {
    vec2 outward = offset.xz - flow * (0.6 * length(offset.xz) / max(length(flow), 1.0));
    float away = length(outward) / radius;
    // Its centre is at a walker's feet, and so may be well under the surface.
    float depth = offset.y / radius;
    float touching = smoothstep(-0.5, -0.1, depth) * (1.0 - smoothstep(1.5, 2.2, depth));
    float left = max(1.0 - away / 2.2, 0.0);
    float slope = sin(6.2831853 * (7.0 * sqrt(away) - phase)) * left * left
        * (1.0 - smoothstep(0.05, 0.2, footprint / radius));
    return vec3(outward * (0.5 * slope / max(length(outward), 1e-5)), 1.0 - smoothstep(0.15, 0.55, away))
        * touching;
}

// The same for a trail, from its bend: ripples that run along it, and spread from its middle.
vec3 water_wake(vec2 trodden, float phase, float footprint) {
    float strength = min(length(trodden), 1.0);
    float slope = sin(6.2831853 * (3.0 * sqrt(length(trodden)) + phase)) * sqrt(strength)
        * (1.0 - smoothstep(0.05, 0.2, footprint));
    return vec3(trodden * (0.2 * slope / max(length(trodden), 1e-5)), 0.5 * strength * strength);
}

float water_fade(float gap, float reach) {
    return reach > 0.0 ? clamp(gap / max(reach, 1e-6), 0.0, 1.0) : 1.0;
}

// The XY of a tangent-space normal, from two green-up texels. The second lies half a turn round.
vec2 water_ripple(vec3 first, vec3 second, float normal_strength, float fade) {
    return (first.xy - second.xy) * (2.0 * normal_strength * fade);
}

vec3 water_normal(vec3 wave_normal, vec2 ripple, vec2 heading) {
    vec2 tilt = vec2(-heading.y, heading.x) * ripple.y - heading * ripple.x;
    return normalize(wave_normal + vec3(tilt.x, 0.0, tilt.y));
}

// What to add to the screen UV.
vec2 water_refraction(vec2 ripple, float refraction_strength) {
    return ripple * (refraction_strength * 0.2);
}

// Whether a point of the scene may show in the refraction: behind the surface, and below it.
float water_covers(float gap, float scene_y, float surface_y) {
    return gap > 0.0 && scene_y < surface_y ? 1.0 : 0.0;
}

// A factor for the bed's colour, so that shadows dim it. `below` is the bed's depth in metres.
float water_caustics(float first, float second, float strength, float below) {
    float focus = 0.3 * (first + second) + 1.4 * first * second;
    return 1.0 + strength * focus * smoothstep(0.0, 0.25, below);
}

// Foam by the shore, which comes and goes along it with the `rafts`. `fade` is
// water_fade(gap, foam_amount). With MSAA take the gap from the pixel's farthest sample, or
// silhouettes get foam.
float water_foam(float lace, float rafts, float fade, float foam_cutoff) {
    float above = lace * smoothstep(-0.25, 0.15, rafts) - 0.6 * fade * foam_cutoff;
    return smoothstep(0.0, 0.8, above) * (1.0 - smoothstep(0.6, 1.0, fade));
}

vec4 water_body(vec4 shallow, vec4 deep, float fade, vec4 foam_colour, float foam) {
    return mix(mix(shallow, deep, fade), foam_colour, foam);
}

// `light` is what falls on the surface; the bed is lit already.
vec3 water_colour(vec3 bed, vec4 body, vec3 light) {
    return mix(bed, body.rgb * light, body.a);
}

// What a ripple would mirror from below the horizon is the next ripple, and so what lies above it.
vec3 water_mirrored(vec3 normal, vec3 to_eye) {
    vec3 ray = reflect(-to_eye, normal);
    return vec3(ray.x, abs(ray.y), ray.z);
}

// Fresnel's term, raised so that a pond mirrors its banks from eye height. Rough water and foam
// mirror nothing.
float water_reflectance(vec3 normal, vec3 to_eye, float smoothness, float foam) {
    float grazing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    return (0.03 + 0.92 * grazing * grazing * grazing) * smoothness * smoothness * (1.0 - foam);
}

// A crisp spark inside a faint sheen. Smoother water has smaller, brighter ones.
float water_glint(vec3 normal, vec3 to_eye, vec3 to_light, float smoothness, float foam) {
    float off = (1.0 - dot(normal, normalize(to_eye + to_light))) * exp2(3.0 + 9.6 * smoothness);
    float spark = 1.0 - smoothstep(0.3, 1.0, off);
    return (2.5 * spark * smoothness * smoothness + 0.15 / (1.0 + 0.5 * off)) * smoothness * (1.0 - foam);
}
