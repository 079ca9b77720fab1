"""Leaf cards and ribbons, each wearing one cell of a 2 x 2 atlas."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.arrays import Array, mix, unit
from assetgen.asset import Mesh
from assetgen.effects.wind import TIP_WEIGHT
from assetgen.geometry.branches import Sites
from assetgen.geometry.grid import grid_triangles, repeat_triangles
from assetgen.geometry.sweep import carried
from assetgen.limits import require_vertices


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
    spine, side = paths.astype(np.float32), across.astype(np.float32)[:, None]
    along = np.gradient(spine, axis=1) if points > 2 else spine[:, 1:] - spine[:, :1]
    facing = np.broadcast_to(unit(np.cross(side, along)), spine.shape)
    lift = facing * (fold * np.linalg.norm(side, axis=2, keepdims=True)) if fold else 0
    edges = [spine + side * column + lift if column else spine for column in columns]
    positions = np.stack(edges, axis=2).reshape(-1, 3)

    t = np.linspace(0, 1, points, dtype=np.float32).repeat(len(columns))
    within = np.stack([0.5 + np.tile(columns, points) * crop / 2, 1 - t], axis=1)
    layouts = (within + np.array([[0, 0], [1, 0], [0, 1], [1, 1]], np.float32)[:, None]) / 2
    uvs = layouts.take(np.broadcast_to(cells, count), axis=0)

    at, limb, rise = (
        values.astype(np.float32).repeat(each, axis=0)
        for values in (sites.at, sites.at - sites.base, sites.base[:, 1])
    )
    weight = mix(sites.weight.astype(np.float32)[:, None], TIP_WEIGHT, t).ravel()
    return Mesh(
        positions,
        repeat_triangles(grid_triangles(points - 1, len(columns) - 1), each, count),
        facing.repeat(len(columns), axis=1).reshape(-1, 3),
        uvs.reshape(-1, 2),
        carried(weight, positions - at, limb, rise, hanging),
    )
