"""The surfaces of the water that stands in a heightfield."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh
from assetgen.meshes.heightfield import heightfield
from assetgen.nature.land.drainage import drainage, grid_of

# Lakes stand this share of the ground's relief below their brims, which also leaves out puddles.
_FREEBOARD = 0.01


def lakes(heights: ArrayLike, width: float, depth: float, basins: bool = False) -> Mesh | None:
    """Water over whatever lies below Y = 0, ending under its banks. None if all is dry.

    With `basins`, each closed hollow above that holds a lake too, at its own level.
    """
    ground = grid_of(heights, width)
    level = np.zeros_like(ground)
    if basins:
        brims = drainage(ground, width, 0).water_level
        level = (brims - _FREEBOARD * np.ptp(ground)).clip(0)
    wet = ground < level
    if not wet.any():
        return None
    edged = np.pad(np.where(wet, level, 0), 1)
    beside = np.lib.stride_tricks.sliding_window_view(edged, (3, 3)).max(axis=(2, 3))
    sheet = heightfield(np.where(wet, level, beside), width, depth)
    triangles = sheet.triangles[wet.ravel()[sheet.triangles].any(axis=1)]
    kept, corners = np.unique(triangles, return_inverse=True)
    surface = sheet.with_vertices(kept, corners.reshape(-1, 3))
    return surface.replace(normals=np.tile((0, 1, 0), (len(kept), 1)))
