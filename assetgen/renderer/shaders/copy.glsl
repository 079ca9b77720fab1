// One copy of a field's prototype. Each GL instance is a batch of copies, as GPUs and software GL
// alike waste most of their time on instances of a few vertices.

#include "effects/field.glsl"
#include "effects/stages/field.glsl"

layout(location = 5) in vec4 a_across;  // from the blade's spine; w counts copies in the batch
layout(location = 6) in ivec4 a_batch;  // first record, end; the chunk's first record, count

uniform usamplerBuffer u_records;
uniform vec2 u_field_levels;     // the one being drawn, and the last; or 0, 0 for no choice
uniform vec3 u_field_distances;  // detail, fine, shadow
uniform vec2 u_field_kept;       // the least and the most
uniform vec2 u_field_plant;      // leaf area, height
uniform float u_field_fullness;  // makes up for the area that a coarse blade lacks

// Two words a texel, where one would take more texels than a buffer texture may have.
uint record_word(int word) {
#ifdef PAIRED_WORDS
    uvec2 pair = texelFetch(u_records, word >> 1).rg;
    return (word & 1) == 0 ? pair.x : pair.y;
#else
    return texelFetch(u_records, word).r;
#endif
}

flat out vec3 v_tint;
flat out vec4 v_calm;  // the ground's normal, and how far to blend towards it
centroid out float v_sunlight;

// False if this pass leaves the copy out. `across` is in world space; `wider` in the prototype's.
bool place_copy(vec3 local, out mat3x4 pose_rows, out vec3 across, out vec3 wider) {
    int index = a_batch.x + int(a_across.w), word = 7 * index;
    if (index >= a_batch.y) return false;
    vec3 root = uintBitsToFloat(uvec3(
        record_word(word),
        record_word(word + 1),
        record_word(word + 2)));
    float rank = (float(index - a_batch.z) + 0.5) / float(a_batch.w);
    float away = distance(root, eye());
    FieldChoice choice = field_choose(away, rank, u_field_distances, u_field_kept, u_field_levels.y);
#ifdef SHADOW_PASS
    if (!field_draws(choice, rank, u_field_levels.x, true)) return false;
#else
    if (!field_draws(choice, rank, u_field_levels.x, false)) return false;
#endif

    ivec2 pairs = ivec2(record_word(word + 3), record_word(word + 4));
    vec4 rotation = normalize(vec4(ivec4(pairs << 16, pairs).xzyw >> 16));
    float scale = uintBitsToFloat(record_word(word + 5));
    vec3 up = field_rotate(rotation, vec3(0.0, 1.0, 0.0));
    vec3 right = field_rotate(rotation, vec3(1.0, 0.0, 0.0));
    mat3 linear = mat3(right, up, cross(right, up)) * scale;
    pose_rows = transpose(mat4x3(linear[0], linear[1], linear[2], root));

    FieldShape shape = field_shape(
        choice, away, rank, u_field_distances,
        u_field_fullness, u_field_plant.x, local.y / u_field_plant.y);
    wider = a_across.xyz * (shape.widening - 1.0);
    across = linear * a_across.xyz * shape.widening;
    v_tint = unpackUnorm4x8(record_word(word + 6)).rgb * (255.0 / 128.0);
    v_calm = vec4(up, shape.calm);
    v_sunlight = shape.sunlight;
    return true;
}
