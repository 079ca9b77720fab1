// One copy of a field's prototype. Each GL instance is a batch of copies.

#ifdef SHADOW_PASS
#define a_batch a_shadow_batch
const bool FIELD_CASTS = true;
#else
const bool FIELD_CASTS = false;
#endif

attribute float a_copy;   // counts the copies in a batch
attribute uvec2 a_batch;  // first record, end

uniform highp usampler2D u_records;  // two texels each: the record, then its rank
uniform vec3 u_field_eye;            // in the field's own space
uniform vec3 u_field_distances;      // detail, fine, shadow
uniform vec2 u_field_kept;           // the least and the most
uniform vec2 u_field_levels;         // the one being drawn, and the last
uniform vec2 u_field_plant;          // leaf area, height
uniform float u_field_fullness;
uniform float u_field_shadow_detail;

// Moves `pose` on to the copy. False if this pass leaves it out.
bool place_copy(inout mat4 pose, out float widening) {
    int index = int(a_batch.x) + int(a_copy), width = textureSize(u_records, 0).x;
    if (index >= int(a_batch.y)) return false;
    ivec2 texel = ivec2(2 * index & width - 1, 2 * index / width);
    uvec4 head = texelFetch(u_records, texel, 0);
    uvec4 tail = texelFetch(u_records, texel + ivec2(1, 0), 0);
    vec3 root = uintBitsToFloat(head.xyz);
    float rank = uintBitsToFloat(tail.w), away = distance(root, u_field_eye);
    vec3 distances = u_field_distances;
    if (FIELD_CASTS) distances.x *= u_field_shadow_detail;
    FieldChoice choice = field_choose(away, rank, distances, u_field_kept, u_field_levels.y);
#ifdef FADES
    v_fade = field_fade(away, distances.x, rank, u_field_levels.x, u_field_levels.y);
    choice.level = v_fade.x < v_fade.y ? u_field_levels.x : -1.0;
#endif
    if (!field_draws(choice, rank, u_field_levels.x, FIELD_CASTS)) return false;

    ivec2 pairs = ivec2(head.w, tail.x);
    vec4 rotation = normalize(vec4(ivec4(pairs << 16, pairs).xzyw >> 16));
    vec3 up = field_rotate(rotation, vec3(0.0, 1.0, 0.0));
    vec3 right = field_rotate(rotation, vec3(1.0, 0.0, 0.0));
    mat4 copy = mat4(mat3(right, up, cross(right, up)) * uintBitsToFloat(tail.y));
    copy[3].xyz = root;
    pose *= copy;

    FieldShape shape = field_shape(
        choice, away, rank, u_field_distances,
        u_field_fullness, u_field_plant.x, position.y / u_field_plant.y);
    widening = shape.widening;
    v_tint *= vec3(uvec3(tail.z) >> uvec3(0, 8, 16) & 255u) / 128.0;
    v_calm = vec4(normalize(pose[1].xyz), shape.calm);
    v_sunlight = shape.sunlight;
    return true;
}
