"""Leaf cards and ribbons, each wearing one cell of a 2 x 2 atlas."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, cross, mix, planar, unit
from assetgen.core.limits import require_vertices
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.grid import grid_triangles, repeat_triangles
from assetgen.meshes.sweep import carried
from assetgen.nature.plants.branches import Sites


def sprays(
    sites: Sites,
    paths: Array,
    across: Array,
    cells: ArrayLike,
    *,
    fold: float = 0,
    crop: float = 1,
    hanging: bool = False,
) -> Mesh:
    """A ribbon along each of the (n, k, 3) paths, from its site. Two points make a card.

    `across`, (n, 3), runs from the centre line to the right edge. `cells` are 0 to 3, row by row
    from the top left; a cell's bottom centre lies on the site, and `crop` is the share of its width
    to use. `fold` raises the edges by that share of the half width, and doubles the triangles.
    """
    count, points = paths.shape[:2]
    columns = np.array([-1, 0, 1] if fold else [-1, 1], np.float32)
    each = points * len(columns)
    require_vertices(count * each)
    # With the cards along the last axis, NumPy works in long runs.
    spine = np.ascontiguousarray(paths.transpose(1, 2, 0), np.float32)
    side = planar(across).T
    along = np.gradient(spine, axis=0) if points > 2 else spine[1:] - spine[:1]
    facing = unit(cross(side.T, along.swapaxes(1, 2))).swapaxes(1, 2)[:, None]
    corners = spine[:, None] + columns[:, None, None] * side
    if fold:
        corners[:, ::2] += facing * (fold * np.linalg.norm(side, axis=0))

    def by_vertex(values: Array) -> Array:
        table = np.empty((count, points, len(columns), 3), np.float32)
        table.transpose(1, 2, 3, 0)[:] = values
        return table.reshape(-1, 3)

    t = np.linspace(0, 1, points, dtype=np.float32).repeat(len(columns))
    within = np.stack([0.5 + np.tile(columns, points) * crop / 2, 1 - t], axis=1)
    layouts = (within + np.array([[0, 0], [1, 0], [0, 1], [1, 1]], np.float32)[:, None]) / 2
    uvs = layouts.take(np.broadcast_to(cells, count), axis=0)

    at, foot = planar(sites.at).T, sites.weight.astype(np.float32)
    weight = mix(foot, TIP_WEIGHT, t[:, None]).T.ravel()
    limb = (sites.at - sites.base).astype(np.float32, order="C").repeat(each, axis=0)
    rise = sites.base[:, 1].astype(np.float32).repeat(each)
    return Mesh(
        by_vertex(corners),
        repeat_triangles(grid_triangles(points - 1, len(columns) - 1), each, count),
        by_vertex(facing),
        uvs.reshape(-1, 2),
        carried(weight, by_vertex(corners - at), limb, rise, hanging),
    )
