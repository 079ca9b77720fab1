"""Scenery that carries on from the open edge of a sheet: sea to the horizon, or walls of earth."""

import numpy as np

from assetgen.asset import Mesh
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.meshes.grid import grid_triangles, repeat_triangles

_RINGS = 20


def open_edges(mesh: Mesh) -> Array:
    """(n, 2, 3): the ends of each edge that only one triangle has, in that triangle's order."""
    _, place = np.unique(mesh.positions, axis=0, return_inverse=True)
    edges = mesh.triangles[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2)
    low, high = np.sort(place.ravel()[edges], axis=1).T
    _, first, count = np.unique(low * len(place) + high, return_index=True, return_counts=True)
    return mesh.positions[edges[first[count == 1]]]


def surround(mesh: Mesh, reach: float) -> Mesh | None:
    """Ever larger copies of a level mesh's rim, joined up, out to `reach` metres."""
    rim, bounds = open_edges(mesh), box(mesh.positions)
    centre, radius = bounds.mean(axis=0), np.ptp(bounds, axis=0)[::2].min() / 2
    if not len(rim) or not 0 < radius < reach:
        return None
    # Close together at first, where the shape of waves still shows.
    growth = (reach / radius) ** (np.linspace(0, 1, _RINGS) ** 2.2)
    return _strips(rim[:, None] + (rim - centre)[:, None] * (1, 0, 1) * (growth - 1)[:, None, None])


def walls(mesh: Mesh, floor: float) -> Mesh | None:
    """Walls from a mesh's rim straight down to `floor`."""
    rim = open_edges(mesh)
    feet = rim * (1, 0, 1) + (0, floor, 0)
    return _strips(np.stack([rim, feet], axis=1)) if len(rim) else None


def _strips(rungs: Array) -> Mesh:
    """A ladder of quads for each row of (n, rungs, 2, 3) points."""
    count, length = rungs.shape[:2]
    triangles = repeat_triangles(grid_triangles(length - 1, 1)[:, ::-1], 2 * length, count)
    return Mesh(rungs.reshape(-1, 3), triangles)
