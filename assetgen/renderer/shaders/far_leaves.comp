// Rasterises small triangles. A group runs mesh.vert for a few triangles of one batch, and then its
// threads, in TEAMs, take a triangle each and run the fragment shader over its pixels.

#define THREADS 128
layout(local_size_x = THREADS) in;

// What a rasteriser gives the two stages, and takes from them.
vec4 clip_place, pixel_place;
vec2 uv_dx, uv_dy;
bool faces_front;
int shown_samples[1];
#define gl_Position clip_place
#define gl_FragCoord pixel_place
#define gl_FrontFacing faces_front
#define gl_SampleMask shown_samples
#define discard { shown_samples[0] = 0; return; }
#define ATTRIBUTE(number)
#define VARYING
#define flat
#define centroid
#define texture(map, uv) textureGrad(map, uv, uv_dx, uv_dy)
#define textureQueryLod(map, uv) vec2(log2(max(length(uv_dx), length(uv_dy)) * float(textureSize(map, 0).x)))
// Only the UV has derivatives. Alpha's would sharpen a magnified texture, and these are minified.
#define dFdx(value) (0.0 * (value))
#define dFdy(value) (0.0 * (value))

// A file is included only once, so all that both stages use has to come first.
#include "light.glsl"
#include "varyings.glsl"
#include <material>
#include <before_hooks>
#ifdef WIND
#include "push_hooks.glsl"
#endif
#include <after_hooks>
#include "fragment.glsl"
#include "lighting.glsl"
#include "samples.glsl"
#include "leaf_samples.glsl"

#undef VARYING
#define main run_vertex
#include "mesh.vert"
#undef VARYING
#undef main
#undef dFdx
#undef dFdy
#define dFdx(uv) uv_dx
#define dFdy(uv) uv_dy
#define main run_fragment
#define out
#ifdef CROWN
#include "crown.frag"
#elif defined(LIT_BY_VERTEX)
#include "blade.frag"
#else
#include "mesh.frag"
#endif
#undef out
#undef main

// The varyings that pixels read, each as DO(type, name). A flat one is blended like the rest.
#ifdef CROWN
#define LIGHT(DO) DO(vec3, v_in_shade) DO(vec3, v_in_sun) DO(vec3, v_sunward) DO(int, v_cascade)
#elif defined(LIT_BY_VERTEX)
#define LIGHT(DO) DO(vec3, v_position) DO(vec4, v_sides) DO(vec4, v_air) DO(vec3, v_glow) \
    DO(float, v_sunlight) DO(vec3, v_copy_tint) DO(float, v_weight)
#else
#define LIGHT(DO) DO(vec3, v_position) DO(vec3, v_normal) DO(vec4, v_calm) DO(float, v_sunlight) \
    DO(vec3, v_copy_tint) DO(float, v_weight)
#endif
#ifdef FADES
#define FADE(DO) DO(vec4, v_far_air) DO(int, v_fade)
#else
#define FADE(DO)
#endif
#if defined(IMPOSTOR)
#define OWN(DO) DO(vec4, v_carried) DO(vec3, v_local) DO(vec3, v_local_normal)
#elif defined(TINTED) && !defined(CROWN)
#define OWN(DO) DO(vec3, v_vertex_tint)
#else
#define OWN(DO)
#endif
#define VARYINGS(DO) DO(vec2, v_uv) LIGHT(DO) FADE(DO) OWN(DO)

layout(std430, binding = 0) buffer Samples { uint samples[]; };
layout(std430, binding = 1) readonly buffer Batches { ivec4 batches[]; };
layout(std430, binding = 2) readonly buffer Vertices { vec4 vertices[]; };
layout(std430, binding = 3) readonly buffer Corners { int corners[]; };
layout(std430, binding = 4) readonly buffer Tints { float tints[]; };
layout(location = 0) uniform ivec2 u_batch;  // the first to draw, and the vertices of one copy

#define DECLARE(type, name) shared type name##_at[3 * TRIANGLES];
#define STORE(type, name) name##_at[own] = name;
#define BLEND_CORNERS(type, name) name = name##_at[first] \
    + type(shares.y * (name##_at[first + 1] - name##_at[first]) \
    + shares.z * (name##_at[first + 2] - name##_at[first]));
VARYINGS(DECLARE) DECLARE(vec4, clip_place)

// The usual places of a pixel's samples, from its centre.
const vec4 SAMPLE_X = vec4(-1.0, 3.0, -3.0, 1.0) / 8.0, SAMPLE_Y = vec4(-3.0, -1.0, 1.0, 3.0) / 8.0;

void place_corner(int own, int vertex) {
    vec4 low = vertices[5 * vertex], high = vertices[5 * vertex + 1];
    a_position = low.xyz;
    a_normal = vec3(low.w, high.xy);
    a_uv = high.zw;
    a_near = vertices[5 * vertex + 2];
    a_middle = vertices[5 * vertex + 3];
    a_far = vertices[5 * vertex + 4];
#ifdef TINTED
    a_tint = vec3(tints[3 * vertex], tints[3 * vertex + 1], tints[3 * vertex + 2]);
#endif
    a_copy = float(vertex / u_batch.y);
    a_batch = batches[u_batch.x + int(gl_WorkGroupID.y)];
    run_vertex();
    VARYINGS(STORE) STORE(vec4, clip_place)
}

void fill_triangle(int first, int member) {
    mat3x4 clip = mat3x4(clip_place_at[first], clip_place_at[first + 1], clip_place_at[first + 2]);
    mat4x3 rows = transpose(clip);
    // Nothing is clipped: a far card that crosses the near plane is well outside the picture.
    if (any(greaterThan(abs(rows[2]), rows[3]))) return;
    vec3 x = (0.5 + 0.5 * rows[0] / rows[3]) * u_drawn_size.x - 0.5;
    vec3 y = (0.5 + 0.5 * rows[1] / rows[3]) * u_drawn_size.y - 0.5;
    vec2 low = max(ceil(vec2(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z))) - 0.375), 0.0);
    vec2 high = min(floor(vec2(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z))) + 0.375), u_drawn_size - 1.0);
    x -= low.x;
    y -= low.y;
    vec3 at_low = cross(x, y);
    float area = at_low.x + at_low.y + at_low.z;
    if (any(greaterThan(low, high)) || abs(area) < 1e-4) return;
    faces_front = area > 0.0;
    // Each corner's weight over its W, which is linear on screen.
    mat3 planes = mat3(y.yzx - y.zxy, x.zxy - x.yzx, at_low);
    for (int column = 0; column < 3; column++) planes[column] /= area * rows[3];
    mat3x2 uvs = mat3x2(vec2(0.0), v_uv_at[first + 1] - v_uv_at[first], v_uv_at[first + 2] - v_uv_at[first]);

    ivec2 size = ivec2(high - low) + 1;
    for (int index = member; index < size.x * size.y; index += TEAM * int(gl_NumWorkGroups.z)) {
        int row = int((float(index) + 0.5) / float(size.x));
        vec2 offset = vec2(index - row * size.x, row);
        vec3 shares = planes * vec3(offset, 1.0);
        vec4 least = vec4(1.0);
        for (int corner = 0; corner < 3; corner++) {
            least = min(least, shares[corner] + planes[0][corner] * SAMPLE_X + planes[1][corner] * SAMPLE_Y);
        }
        // With a little slack, so that rounding leaves no crack between two triangles.
        bvec4 covered = greaterThan(least * rows[3].x, vec4(-1e-5));
        if (!any(covered)) continue;
        // The centre may lie outside, where a sliver's values would be far out of range.
        shares = max(shares, 0.0);
        shares /= shares.x + shares.y + shares.z;
        float depth = dot(shares, rows[3]);
        pixel_place = vec4(low + offset + 0.5, 0.0, 1.0 / depth);
        int word = 4 * (int(pixel_place.y) * int(u_drawn_size.x) + int(pixel_place.x));
        uvec4 held = uvec4(samples[word], samples[word + 1], samples[word + 2], samples[word + 3]);
        held *= uvec4(covered);
        uint away = packed_depth(depth);
        if (all(lessThanEqual(held, uvec4(away)))) continue;

        VARYINGS(BLEND_CORNERS)
        v_uv_inside = v_uv;
        uv_dx = depth * (uvs * (planes[0] - shares * dot(planes[0], vec3(1.0))));
        uv_dy = depth * (uvs * (planes[1] - shares * dot(planes[1], vec3(1.0))));
        shown_samples[0] = 15;
        run_fragment();
        vec3 root = sqrt(clamp(o_colour.rgb, 0.0, 1.0));
        for (int each = 0; each < 4; each++) {
            uint drawn = away | packed_colour(root, (float(each) + 0.5) / 4.0);
            if ((shown_samples[0] >> each & 1) != 0 && drawn < held[each]) atomicMin(samples[word + each], drawn);
        }
    }
}

void main() {
    int own = int(gl_LocalInvocationIndex), start = 3 * TRIANGLES * int(gl_WorkGroupID.x);
    int count = min(corners.length() - start, 3 * TRIANGLES);
    if (own < count) place_corner(own, corners[start + own]);
    barrier();
    for (int first = 3 * (own / TEAM); first < count; first += 3 * THREADS / TEAM) {
        fill_triangle(first, own % TEAM + TEAM * int(gl_WorkGroupID.z));
    }
}
