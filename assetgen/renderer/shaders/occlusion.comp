// Occlusion culling in two passes: the furthest DEPTHS of squares of the picture, and then a test
// of each copy's sphere against them.

#include "scene.glsl"

uniform sampler2DMS u_sample_depths;

// A tile is 32 pixels wide. It has cells 2 pixels wide, then 8 pixels wide, and then one for all.
layout(std430, binding = 0) buffer Depths { float furthest[]; };
const int TILE = 32, CELLS_A_TILE = 273;
const int FIRST_CELL[3] = int[](0, 256, 272);

int cell_at(ivec2 pixel, int level) {
    int tiles_wide = (textureSize(u_sample_depths).x + TILE - 1) / TILE;
    ivec2 tile = pixel / TILE, cell = (pixel & (TILE - 1)) >> (1 + 2 * level);
    int first = (tile.y * tiles_wide + tile.x) * CELLS_A_TILE + FIRST_CELL[level];
    return first + cell.y * (16 >> (2 * level)) + cell.x;
}

#ifdef DEPTHS
layout(local_size_x = 16, local_size_y = 16) in;

// Depths are never negative, so their bits are in the same order as they are.
shared uint coarse[17];

void main() {
    ivec2 pixel = 2 * ivec2(gl_GlobalInvocationID.xy), last = textureSize(u_sample_depths) - 1;
    uint own = gl_LocalInvocationIndex;
    if (own < 17u) coarse[own] = 0u;
    barrier();
    float depth = 0.0;
    for (int index = 0; index < 16; index++) {
        ivec2 at = min(pixel + ivec2(index >> 2 & 1, index >> 3), last);
        depth = max(depth, texelFetch(u_sample_depths, at, index & 3).r);
    }
    furthest[cell_at(pixel, 0)] = depth;
    uvec2 cell = gl_LocalInvocationID.xy >> 2;
    atomicMax(coarse[4u * cell.y + cell.x], floatBitsToUint(depth));
    atomicMax(coarse[16], floatBitsToUint(depth));
    barrier();
    int first = cell_at(TILE * ivec2(gl_WorkGroupID.xy), 1);
    if (own < 17u) furthest[first + int(own)] = uintBitsToFloat(coarse[own]);
}

#else
layout(local_size_x = 128) in;

// Its first five members are GL's own for an indirect draw.
struct Command {
    int indices, copies, first_index, first_vertex, first;
    int end, first_sphere, spare;
};

layout(std430, binding = 1) readonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = 2) writeonly buffer Survivors { ivec4 survivors[]; };
layout(std430, binding = 3) buffer Commands { Command commands[]; };
layout(std430, binding = 4) readonly buffer Batches { ivec4 batches[]; };

shared uint shown[4];

bool may_show(vec4 sphere) {
    vec3 centre = (sphere.xyz - eye()) * mat3(u_camera_pose);
    float depth = -centre.z, radius = sphere.w, nearest = depth - radius;
    if (nearest < u_clip.x) return true;
    // The slopes of the lines from the eye that touch it, across and up.
    vec2 spread = radius * sqrt(centre.xy * centre.xy + depth * depth - radius * radius);
    vec2 size = vec2(textureSize(u_sample_depths));
    vec2 scale = 0.5 * size / (u_lens * (depth * depth - radius * radius));
    vec2 low = max(0.5 * size + (centre.xy * depth - spread) * scale, 0.0);
    vec2 high = min(0.5 * size + (centre.xy * depth + spread) * scale, size - 0.5);
    if (low.x > high.x || low.y > high.y) return false;

    float longest = max(high.x - low.x, high.y - low.y);
    int level = int(longest > 24.0) + int(longest > 128.0), stride = 2 << (2 * level);
    // Less a few steps of a 24-bit buffer, for rounding.
    float front = (1.0 - u_clip.x / nearest) * u_clip.y / (u_clip.y - u_clip.x) - 4e-7;
    for (int y = int(low.y) & -stride; y <= int(high.y); y += stride) {
        float behind = 0.0;
        for (int x = int(low.x) & -stride; x <= int(high.x); x += stride) {
            behind = max(behind, furthest[cell_at(ivec2(x, y), level)]);
        }
        if (behind >= front) return true;
    }
    return false;
}

// Each group packs its own survivors in their order, so they stay sorted from near to far.
void main() {
    uint own = gl_LocalInvocationIndex, word = own >> 5, bit = 1u << (own & 31u);
    Command command = commands[gl_WorkGroupID.x];
    if (own < 4u) shown[own] = 0u;
    barrier();
    int row = command.first + int(own);
    ivec4 batch = batches[min(row, command.end - 1)];
    bool shows = row < command.end && may_show(spheres[command.first_sphere + batch.x]);
    if (shows) atomicOr(shown[word], bit);
    barrier();
    int before = bitCount(shown[word] & (bit - 1u));
    for (uint earlier = 0u; earlier < word; earlier++) before += bitCount(shown[earlier]);
    if (shows) survivors[command.first + before] = batch;
    if (own == 127u) commands[gl_WorkGroupID.x].copies = before + int(shows);
}
#endif
