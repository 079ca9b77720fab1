// Puts a vertex in the world, for every material and for its shadows.

#include <assetgen/varyings>
#ifdef WEIGHTED
attribute vec2 a_wind1;
#else
const vec2 a_wind1 = vec2(1.0, 0.0);
#endif
#ifdef WIND
#include <assetgen/plant>
#endif
#ifdef FIELD
#include <assetgen/copy>
#endif
#ifdef WATER
#include <assetgen/water_vertex_maths>
#include <assetgen/water_vertex_stage>
#endif
#ifdef TINTED
attribute vec3 _tint;
#else
const vec3 _tint = vec3(1.0);
#endif

// Sets the varyings. False if the vertex is not drawn.
bool place_vertex(inout mat4 pose) {
    v_tint = _tint;
    vec3 wider = vec3(0.0);
#ifdef FIELD
    float widening;
    if (!place_copy(pose, widening)) return false;
    wider = a_across.xyz * (widening - 1.0);
#endif
    vec3 x = pose[0].xyz, y = pose[1].xyz, z = pose[2].xyz;
    vec3 world = (pose * vec4(position + wider, 1.0)).xyz;
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    vec3 facing = normalize(cofactors * normal) * sign(dot(x, cofactors[0]));

#ifdef WIND
    PlantVertex bent = plant_stage(
        world, facing, x, y, z, pose[3].xyz, wider,
        a_wind1, a_wind2, a_wind3, a_wind4, a_wind5, a_wind6, layered, u_time, u_period);
    world = bent.position;
    facing = bent.normal;
#endif
#if defined(BLADES) && !defined(SHADOW_PASS)
    world += field_facing(mat3(pose) * a_across.xyz * widening, facing, cameraPosition - world);
#endif
#ifdef WATER
    WaterVertex wave = water_vertex_stage(world, u_time, u_period);
    world = wave.position;
    v_angles = wave.angles;
    v_waves = mat4(wave.from_x, wave.from_z, wave.slopes, wave.pinches);
#endif
#if defined(GRID) || defined(COVERAGE)
    v_local = position;
    v_local_normal = normal;
#endif
#ifdef FOLIAGE
    v_uv_and_weight = vec3(uv, a_wind1.x);
#endif
    v_world = world;
    v_world_normal = facing;
    v_uv = uv;
    return true;
}

vec4 in_view() {
    vec4 seen = viewMatrix * vec4(v_world, 1.0);
#if defined(SHADOW_PASS) && defined(FOLIAGE)
    // Far enough from the light that a leaf does not shadow itself.
    if (projectionMatrix[2][3] == 0.0) seen.z -= 0.006 / projectionMatrix[0][0];
    else seen.xyz *= 1.01;
#endif
    return seen;
}
