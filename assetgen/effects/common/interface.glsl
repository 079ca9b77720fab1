// What an effect's stages are given. Colours are linear, +Y is up, and V runs down.
//
//     void NAME_vertex(inout Vertex v)
//     void NAME_surface(Fragment f, inout Surface s)
//
// Each engine first declares `struct Screen`, with whatever its look_behind needs.

struct Vertex {
    vec3 position;      // in the world; a vertex stage changes this
    vec3 normal;        // likewise
    vec4 carried;       // free for an effect to pass on to its surface stage
    vec3 local;         // in the model's own space, at rest
    vec3 local_normal;
    vec2 uv;
    vec3 origin;        // of the model, in the world
    vec3 axis_x;        // its axes, scale included
    vec3 axis_y;
    vec3 axis_z;
    vec3 eye;           // the camera, in the world; not to be relied on for shadows
    vec4 clip_x;        // rows of this pass's matrix from the world to clip space, for culling
    vec4 clip_y;
    vec4 clip_w;
    bool culled;        // set by a stage that has shrunk its shape to a point, to skip the rest
    bool whole;         // set before the wind, which then keeps the normal and bends only a trunk
    vec3 tint;          // the vertex's, times its copy's in a field; changing it does nothing
    float seconds;
    float period;       // all motion should repeat after this long
    bool layered;       // the mesh has limb and rise
    // The attributes, in the model's own space. Read only those that the traits list.
$members
};

struct Fragment {
    vec3 position;      // in the world
    vec3 normal;        // of the front, and not normalised
    vec4 carried;
    vec3 local;
    vec3 local_normal;
    vec2 uv;
    vec2 uv_dx;         // the UV's screen-space derivatives
    vec2 uv_dy;
    vec3 tint;          // the vertex's, times its copy's in a field
    float weight;       // the windmap
    vec3 to_eye;        // a unit vector
    vec3 to_sun;        // likewise, for leaf lighting; zeros where no sun casts shadows
    bool front;
    bool has_normal_map;
    float seconds;
    float period;
    Screen screen;
};

struct Surface {
    vec3 albedo;
    float alpha;
    vec3 normal;        // a unit vector in the world
    float roughness;
    float metallic;     // for solid lighting
    float occlusion;    // the share of the ambient light that reaches it
    float exposure;     // the share of what falls that reaches it: 0 under a roof
    vec3 emission;      // added after lighting
    float alpha_clip;   // for a cut-out
    bool alpha_is_coverage; // its alpha is already the share of the pixel to cover
    float translucency; // for leaf lighting
    float sunlight;     // for leaf lighting: the share of the sun that its own shadows let by
    vec3 shadow_shift;  // for leaf lighting: from here to where the sun's shadows are looked up
    float specular;     // for water lighting: the share that mirrors
    vec4 mirrored;      // likewise: the scene in it, and the share of that beside the sky
    vec4 probe;         // shown by the preview's modes
};

// The result of the hook `Behind look_behind(Fragment f, vec2 shift)`: the opaque scene at this
// pixel's screen UV plus `shift`, whose Y runs up.
struct Behind {
    vec3 colour;
    float gap;          // its depth from the eye, less this surface's
    vec3 position;      // in the world
    float solid;        // 0 where there is only sky
};

// The hook `vec4 screen_point(Fragment f, vec3 position)` projects a point of the world. XY over W
// runs from -1 to 1 across the screen, with Y up, and Z is the depth from the eye.

// `near`, `middle` and `far` are the six UV sets from the windmap's on, as the GLB stores them.
Vertex start_vertex(
    vec3 local, vec3 local_normal, vec2 uv, vec3 axis_x, vec3 axis_y, vec3 axis_z, vec3 origin,
    vec4 near, vec4 middle, vec4 far, bool layered, float seconds, float period
) {
    Vertex v;
    v.position = origin + axis_x * local.x + axis_y * local.y + axis_z * local.z;
    vec3 facing = cross(axis_y, axis_z) * local_normal.x + cross(axis_z, axis_x) * local_normal.y
        + cross(axis_x, axis_y) * local_normal.z;
    v.normal = normalize(facing) * sign(dot(axis_x, cross(axis_y, axis_z)));
    v.carried = vec4(0.0, 0.0, 0.0, 0.0);
    v.local = local;
    v.local_normal = local_normal;
    v.uv = uv;
    v.origin = origin;
    v.axis_x = axis_x;
    v.axis_y = axis_y;
    v.axis_z = axis_z;
    v.eye = origin;
    v.clip_x = vec4(0.0, 0.0, 0.0, 0.0);
    v.clip_y = vec4(0.0, 0.0, 0.0, 0.0);
    v.clip_w = vec4(0.0, 0.0, 0.0, 1.0);
    v.culled = false;
    v.whole = false;
    v.tint = vec3(1.0, 1.0, 1.0);
    v.seconds = seconds;
    v.period = period;
    v.layered = layered;
$reads
    return v;
}

// A vector of the model's own space, such as an attribute, in the world.
vec3 in_world(Vertex v, vec3 own) {
    return v.axis_x * own.x + v.axis_y * own.y + v.axis_z * own.z;
}
