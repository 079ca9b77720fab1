#define VARYING out
#ifndef COMPUTE
#define ATTRIBUTE(number) layout(location = number) in
#endif
#include "air.glsl"
#include "varyings.glsl"
#include <material>
#include <before_hooks>
#if defined(WIND) || defined(READS_SCENE)
#include "push_hooks.glsl"
#endif
#include <after_hooks>

ATTRIBUTE(0) vec3 a_position;
ATTRIBUTE(1) vec3 a_normal;
ATTRIBUTE(2) vec2 a_uv;
ATTRIBUTE(3) vec4 a_near;  // the attributes' twelve channels
ATTRIBUTE(4) vec4 a_middle;
ATTRIBUTE(5) vec4 a_far;
#ifdef FIELD
#include "copy.glsl"
#else
ATTRIBUTE(6) mat3x4 a_pose_rows;
#endif
#ifdef TINTED
ATTRIBUTE(9) vec3 a_tint;
#endif
#ifdef LAYERED
const bool IS_LAYERED = true;
#else
const bool IS_LAYERED = false;
#endif

#if defined(LIT_BY_VERTEX) || defined(CROWN)
#include "fragment.glsl"
#endif

#ifdef LIT_BY_VERTEX
// The compiler drops all of the surface stage but its normal and translucency.
vec2 side_light(bool front) {
    Surface s = shade_surface(fragment_at(vec2(0.0), vec2(0.0), front, Screen(vec2(0.0), 0.0)));
    vec3 normal = leaf_calmed(s.normal, v_calm);
    return vec2(leaf_sun(normal, u_to_sun, 1.0, s.translucency, 1.0), normal.y);
}
#endif

#ifdef CROWN
#include "leaf_light.glsl"
// The soft filter, which this stage does not call, reads the pixel's place.
#define pixel_noise(pixel) 0.0
#include "shadow.glsl"

// The compiler drops the surface stage's texture, which crown.frag reads.
void light_crown() {
    Fragment f = fragment_at(vec2(0.0), vec2(0.0), true, Screen(vec2(0.0), 0.0));
    Surface s = shade_surface(f);
    s.normal = leaf_calmed(s.normal, v_calm);
    vec3 seen = f.tint * (1.0 - v_far_air.a), shade = leaf_light(s, f.to_eye, 0.0);
    v_in_shade = seen * shade;
    v_in_sun = seen * (leaf_light(s, f.to_eye, v_sunlight) - shade);
    // The wide rim leaves room for the rest of the card. A leaf must not shadow itself.
    v_sunward = in_sun_space(v_position);
    v_cascade = cascade_of(v_sunward, 0.1);
    v_sunward.z += 0.006 / u_cascade_scales[v_cascade].x;
}
#endif

void main() {
#ifdef FIELD
    mat4x3 pose;
    float widening;
    if (!place_copy(a_position, pose, widening)) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
#else
    mat4x3 pose = transpose(a_pose_rows);
#endif
    Vertex v = start_vertex(
        a_position, a_normal, a_uv, pose[0], pose[1], pose[2], pose[3],
        a_near, a_middle, a_far, IS_LAYERED, u_time, u_period);
    v.eye = eye();
#ifdef SHADOW_PASS
    mat4 clip_rows = transpose(u_shadow_matrix);
#else
    mat4 clip_rows = transpose(u_view_projection);
#endif
    v.clip_x = clip_rows[0];
    v.clip_y = clip_rows[1];
    v.clip_w = clip_rows[3];
#ifdef TINTED
    v.tint = a_tint;
#endif
#ifdef FIELD
    v.tint *= v_copy_tint;
#endif
#ifdef BLADES
    field_widen(v, widening);
#endif
    move_vertex(v);
#if defined(BLADES) && !defined(SHADOW_PASS)
    field_face(v, eye());
#endif

    v_position = v.position;
    if (v.culled) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    v_normal = v.normal;
    v_carried = v.carried;
    v_local = v.local;
    v_local_normal = v.local_normal;
    v_uv = v.uv;
    v_uv_inside = v.uv;
    v_weight = v.weight;
#ifdef TINTED
    v_vertex_tint = a_tint;
#endif
#ifdef FADES
    v_far_air = air_before(v.position);
#endif
#ifdef CROWN
    light_crown();
#endif
#ifdef LIT_BY_VERTEX
    v_sides = vec4(side_light(true), side_light(false));
    v_air = air_before(v.position);
    v_glow = sky_through_leaf(SKY, normalize(v.position - eye()));
#endif
#ifdef SHADOW_PASS
    gl_Position = u_shadow_matrix * vec4(v.position, 1.0);
#else
    gl_Position = u_view_projection * vec4(v.position, 1.0);
#endif
#ifdef WIRE_PASS
    gl_Position.z -= 2e-4 * gl_Position.w;
#endif
}
