"""Ground as a regular grid of heights."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, unit
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices
from assetgen.meshes.edit import merge
from assetgen.meshes.grid import grid_triangles


def heightfield(heights: ArrayLike, width: float, depth: float) -> Mesh:
    """A vertex for each height, row by row from -Z, centred on the origin, with UVs from 0 to 1."""
    y = np.asarray(heights, np.float32)
    if y.ndim != 2 or min(y.shape) < 2 or width <= 0 or depth <= 0:
        raise AssetgenError("A heightfield needs 2 x 2 heights or more, and a size above 0.")
    require_vertices(y.size)
    rows, columns = np.subtract(y.shape, 1).tolist()
    u, v = np.meshgrid(*(np.linspace(0, 1, n + 1, dtype=np.float32) for n in (columns, rows)))
    along_z, along_x = slopes(y, depth / rows, width / columns)
    return Mesh(
        np.stack([(u - 0.5) * width, y, (v - 0.5) * depth], axis=-1).reshape(-1, 3),
        grid_triangles(rows, columns)[:, ::-1],
        unit(np.stack([-along_x, np.ones_like(y), -along_z], axis=-1)).reshape(-1, 3),
        np.stack([u, v], axis=-1).reshape(-1, 2),
    )


def slopes(heights: Array, down: float, across: float) -> tuple[Array, Array]:
    """Rise over run along Z and X. At the rim it follows the curve, as a neighbour's would."""
    along_z, along_x = (
        np.gradient(heights, step, axis=axis, edge_order=2 if heights.shape[axis] > 2 else 1)
        for axis, step in enumerate((down, across))
    )
    return along_z, along_x


def skirt(heights: ArrayLike, width: float, depth: float, bottom: float) -> Mesh:
    """Four walls from the rim of that heightfield down to the level `bottom`."""
    points = heightfield(heights, width, depth).positions.reshape(*np.shape(heights), 3)
    walls = []
    for rim in (points[-1], points[::-1, -1], points[0, ::-1], points[:, 0]):
        foot = rim * (1, 0, 1) + (0, bottom, 0)
        walls.append(Mesh(np.concatenate([foot, rim]), grid_triangles(1, len(rim) - 1)))
    return merge(*walls)
