// One copy of a field's prototype. Each GL instance is a batch of copies, as GPUs and software GL
// alike waste most of their time on instances of a few vertices.

#include <field>

ATTRIBUTE(6) float a_copy;   // counts the copies in the batch
ATTRIBUTE(7) ivec4 a_batch;  // first record, end; the chunk's first record, count

uniform usamplerBuffer u_records;

// Two words a texel, where one would take more texels than a buffer texture may have.
uint record_word(int word) {
#ifdef PAIRED_WORDS
    uvec2 pair = texelFetch(u_records, word >> 1).rg;
    return (word & 1) == 0 ? pair.x : pair.y;
#else
    return texelFetch(u_records, word).r;
#endif
}

// False if this pass leaves the copy out.
bool place_copy(vec3 local, out mat4x3 pose, out float widening) {
    int index = a_batch.x + int(a_copy), word = 7 * index;
    if (index >= a_batch.y) return false;
    vec3 root = uintBitsToFloat(uvec3(
        record_word(word),
        record_word(word + 1),
        record_word(word + 2)));
    float rank = (float(index - a_batch.z) + 0.5) / float(a_batch.w);
    float away = distance(root, eye());
    // A small plant shrinks away over the last seventh of a distance of its own.
    float grown = min(7.0 - 7.0 * away / mix(u_field_ends.x, u_field_ends.y, rank), 1.0);
    if (grown <= 0.0) return false;
    FieldChoice choice = field_choose(away, rank, u_field_distances, u_field_kept, u_field_levels.y);
#ifdef FADES
    vec2 fade = field_fade(away, u_field_distances.x, rank, u_field_levels.x, u_field_levels.y);
    choice.level = fade.x < fade.y ? u_field_levels.x : -1.0;
    v_fade = int(256.0 * (fade.y - fade.x) + 0.5) << 3 | int(fade.x > 0.0) << 2 | index & 3;
#endif
#ifdef SHADOW_PASS
    if (!field_draws(choice, rank, u_field_levels.x, true)) return false;
#else
    if (!field_draws(choice, rank, u_field_levels.x, false)) return false;
#endif

    ivec2 pairs = ivec2(record_word(word + 3), record_word(word + 4));
    vec4 rotation = normalize(vec4(ivec4(pairs << 16, pairs).xzyw >> 16));
    float scale = grown * uintBitsToFloat(record_word(word + 5));
    vec3 up = field_rotate(rotation, vec3(0.0, 1.0, 0.0));
    vec3 right = field_rotate(rotation, vec3(1.0, 0.0, 0.0));
    pose = mat4x3(right * scale, up * scale, cross(right, up) * scale, root);

    FieldShape shape = field_shape(
        choice, away, rank, u_field_distances,
        u_field_fullness, u_field_plant.x, local.y / u_field_plant.y);
    widening = shape.widening;
    v_copy_tint = unpackUnorm4x8(record_word(word + 6)).rgb * (255.0 / 128.0);
    v_calm = vec4(up, shape.calm);
    v_sunlight = shape.sunlight;
    return true;
}
