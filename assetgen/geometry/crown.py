"""Shading that makes a heap of leaf cards read as one soft volume."""

import numpy as np

from assetgen.arrays import Array, mix, unit
from assetgen.asset import Mesh

_CELLS = 14
_SHADE = np.array([0.2, 0.29, 0.36], np.float32)


def outward_normals(positions: Array, clumps: Array, centre: Array) -> Array:
    """Away from each card's clump, (n, 3), and from the crown's centre, with a lean to the sky."""
    cards = positions.reshape(len(clumps), -1, 3)
    own = unit(cards - clumps.astype(np.float32)[:, None]).reshape(-1, 3)
    whole = unit(positions - centre.astype(np.float32))
    return unit(0.9 * own + 0.6 * whole + np.array([0, 0.25, 0], np.float32))


class Occlusion:
    """How much of the sky shows through a crown, on a coarse grid round it."""

    def __init__(self, leaves: Mesh, cards: int, opacity: float) -> None:
        """`opacity` is the light that leaves stop, over the share that their cards would."""
        points = leaves.positions
        axes = np.ascontiguousarray(points.T)
        low, high = axes.min(axis=1), axes.max(axis=1)
        self._cell = np.maximum(high - low, 0.1 * (high - low).max()) / (_CELLS - 3)
        self._low = low - self._cell
        a, b, c = points[leaves.triangles[:: max(1, cards // 100) | 1].T]
        area = np.linalg.norm(np.cross(b - a, c - a), axis=1).mean() / 2 * len(leaves.triangles)
        x, y, z = (self._in_cells(points) + 0.5).astype(np.intp)
        counts = np.bincount((x * _CELLS + y) * _CELLS + z, minlength=_CELLS**3)
        density = counts.reshape((_CELLS,) * 3) * (opacity * area / len(points) / self._cell.prod())
        sky = np.zeros_like(density)
        for axis, sign, share in ((1, -1, 0.4), *((a, s, 0.15) for a in (0, 2) for s in (1, -1))):
            before = density.cumsum(axis) - density / 2
            depth = before if sign > 0 else density.sum(axis, keepdims=True) - before
            sky += share * np.exp(-depth * self._cell[axis])
        self._sky = sky.astype(np.float32).ravel()

    def _in_cells(self, points: Array) -> Array:
        return (np.ascontiguousarray(points.T) - self._low[:, None]) / self._cell[:, None]

    def at(self, points: Array) -> Array:
        """0 deep inside, 1 under the open sky."""
        place = self._in_cells(points).clip(0, _CELLS - 1.001)
        whole = np.floor(place)
        x, y, z = place - whole
        first = ((whole[0] * _CELLS + whole[1]) * _CELLS + whole[2]).astype(np.intp)

        def row(offset: int) -> Array:
            return mix(self._sky[offset:].take(first), self._sky[offset + 1 :].take(first), z)

        return mix(*(mix(row(at), row(at + _CELLS), y) for at in (0, _CELLS**2)), x)


def shade_tints(light: Array) -> Array:
    """(n, 3) from cool shade at 0 to white at 1. Never above 1, which plain viewers cut off."""
    return np.stack([mix(dark, 1, light.clip(0, 1)) for dark in _SHADE], axis=1)
