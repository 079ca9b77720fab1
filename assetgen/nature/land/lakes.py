"""The surfaces of the water in a heightfield."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from assetgen.asset import Mesh
from assetgen.core.arrays import Array
from assetgen.meshes.heightfield import heightfield
from assetgen.nature.land.drainage import drainage, grid_of
from assetgen.nature.water.river import River

# Lakes stand this share of the ground's relief below their brims, which also leaves out puddles.
_FREEBOARD = 0.01


def lakes(
    heights: ArrayLike, width: float, depth: float, basins: bool = False, river: River | None = None
) -> Mesh | None:
    """Water over whatever lies below Y = 0, ending under its banks. None if all is dry.

    With `basins`, each closed hollow above that holds a lake too, at its own level. A `river`
    that has carved these heights is part of the same sheet, which then has `flow`.
    """
    ground = grid_of(heights, width)
    level = np.zeros_like(ground)
    if basins:
        brims = drainage(ground, width, 0).water_level
        level = (brims - _FREEBOARD * np.ptp(ground)).clip(0)
    wet = ground < level
    if not (river or wet.any()):
        return None
    level = np.where(wet, level, _highest_beside(np.where(wet, level, 0)))
    if river:
        channel, running, flow = river.water(ground.shape, width)
        # Any further out, a fall would draw the lake up the cliff beside it.
        running *= _highest_beside(channel)
        level, wet = np.maximum(level, running), wet | channel
    sheet = heightfield(level, width, depth)
    triangles = sheet.triangles[wet.ravel()[sheet.triangles].any(axis=1)]
    kept, corners = np.unique(triangles, return_inverse=True)
    surface = sheet.with_vertices(kept, corners.reshape(-1, 3))
    if river:
        return surface.with_attributes(flow=flow.reshape(-1, 2)[kept])
    return surface.replace(normals=np.tile((0, 1, 0), (len(kept), 1)))


def _highest_beside(grid: Array) -> Array:
    return np.asarray(sliding_window_view(np.pad(grid, 1), (3, 3)).max(axis=(2, 3)))
