#include <assetgen/grid_maths>
#include <assetgen/grid_stage>

Surface surface_here() {
    return Surface(grid_stage(v_world, v_world_normal, v_local, v_local_normal), v_world_normal, 1.0);
}
