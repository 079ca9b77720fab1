"""Shapes turned about the Y axis, and the matrices that point them anywhere."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, unit
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices
from assetgen.meshes.grid import grid_triangles


def lathe(
    profile: ArrayLike,
    sides: int = 8,
    *,
    stretch: ArrayLike = 1.0,
    lift: ArrayLike = 0.0,
    arc: float = 360,
    from_above: bool = False,
) -> Mesh:
    """A profile turned `arc` degrees about Y. Its rows are a radius, a height and a V.

    It faces outward where the profile climbs, and up where it runs inward. `stretch` multiplies the
    radii and `lift` adds to the heights. Each is (rows, spokes), or broadcasts to that, where an
    open arc has one spoke more than its sides. U goes round, unless the UVs are `from_above`.
    """
    rows = np.asarray(profile, float)
    if rows.ndim != 2 or rows.shape[1] != 3 or len(rows) < 2 or sides < 3:
        raise AssetgenError(
            "lathe needs a profile of shape (2 or more, 3) and 3 or more sides, "
            f"not {rows.shape} and {sides}."
        )
    require_vertices(len(rows) * (sides + 1))
    radius, height, v = rows.T[:, :, None]
    spokes = sides + (arc < 360)
    turn = np.radians(arc) * np.arange(spokes) / sides
    reach = radius * np.asarray(stretch)
    axes = reach * np.sin(turn), height + np.asarray(lift), reach * np.cos(turn)
    points = np.stack(np.broadcast_arrays(*axes), axis=-1).reshape(-1, 3)

    # The seam and the poles have a vertex for each U, but one place and one normal.
    spoke = np.where(radius > 0, np.arange(sides + 1) % spokes, 0)
    same = (np.arange(len(rows))[:, None] * spokes + spoke).ravel()
    triangles = grid_triangles(len(rows) - 1, sides)
    triangles = triangles[~Mesh(points, same[triangles]).slivers()]
    joined = Mesh(points, same[triangles])
    uvs = np.stack(np.broadcast_arrays(np.arange(sides + 1) / sides, v), axis=-1).reshape(-1, 2)
    if from_above:
        uvs = 0.5 + points[same, ::2] / (2 * reach.max())
    return Mesh(points[same], triangles, joined.normals[same], uvs)


def aimed(at: ArrayLike, axis: ArrayLike, scale: ArrayLike = 1.0, turn: ArrayLike = 0.0) -> Array:
    """(n, 4, 4) matrices that scale, turn about +Y by degrees, point +Y along `axis`, then move.

    `scale` is one number, (n, 1) or (n, 3). Without a turn, X stays level.
    """
    at, up = np.broadcast_arrays(np.atleast_2d(at), unit(np.atleast_2d(axis).astype(float)))
    level = np.cross((0, 1, 0), up)
    level = unit(np.where(level.any(axis=1, keepdims=True), level, (1, 0, 0)))
    angle = np.radians(np.asarray(turn))[..., None]
    across = level * np.cos(angle) + np.cross(up, level) * np.sin(angle)
    matrices = np.tile(np.eye(4), (len(at), 1, 1))
    matrices[:, :3, :3] = np.stack([across, up, np.cross(across, up)], axis=2)
    matrices[:, :3, :3] *= np.broadcast_to(scale, at.shape)[:, None]
    matrices[:, :3, 3] = at
    return matrices
