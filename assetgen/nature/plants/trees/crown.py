"""Shading that makes a heap of leaf cards read as one soft volume."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array, mix, planar, unit

_CELLS = 14


def outward_normals(positions: Array, clumps: Array, centre: Array) -> Array:
    """Normals that point away from each card's clump and the crown's centre, and a little up."""
    own = unit(positions - planar(clumps).T.repeat(len(positions) // len(clumps), axis=1).T)
    sum_ = 1.5 * own + unit(positions - centre.astype(np.float32))
    sum_[:, 1] += 0.4
    return unit(sum_)


class Occlusion:
    """How much of the sky shows through a crown, on a coarse grid round it."""

    def __init__(self, points: Array, area: float) -> None:
        """The points share `area` of leaf between them, so that every LOD is shaded alike."""
        axes = np.ascontiguousarray(points.T)
        low, high = axes.min(axis=1), axes.max(axis=1)
        self._cell = np.maximum(high - low, 0.1 * (high - low).max()) / (_CELLS - 3)
        self._low = low - self._cell
        x, y, z = (self._in_cells(points) + 0.5).astype(np.intp)
        counts = np.bincount((x * _CELLS + y) * _CELLS + z, minlength=_CELLS**3)
        density = counts.reshape((_CELLS,) * 3) * (area / len(points) / self._cell.prod())
        sky = np.zeros_like(density)
        for axis, sign, share in ((1, -1, 0.4), *((a, s, 0.15) for a in (0, 2) for s in (1, -1))):
            before = density.cumsum(axis) - density / 2
            depth = before if sign > 0 else density.sum(axis, keepdims=True) - before
            sky += share * np.exp(-depth * self._cell[axis])
        self._sky = sky.astype(np.float32).ravel()

    def _in_cells(self, points: Array) -> Array:
        return (np.ascontiguousarray(points.T) - self._low[:, None]) / self._cell[:, None]

    def at(self, points: Array) -> Array:
        """The share of the sky that each point sees: 0 deep inside, and 1 in the open."""
        place = self._in_cells(points).clip(0, _CELLS - 1.001)
        whole = np.floor(place)
        x, y, z = place - whole
        first = ((whole[0] * _CELLS + whole[1]) * _CELLS + whole[2]).astype(np.intp)

        def row(offset: int) -> Array:
            return mix(self._sky[offset:].take(first), self._sky[offset + 1 :].take(first), z)

        near, far = (mix(row(at), row(at + _CELLS), y) for at in (0, _CELLS**2))
        return mix(near, far, x)


def shade_tints(light: Array, shade: ArrayLike) -> Array:
    """(3, n) tints from `shade` in no light to white in full, since plain viewers clip above 1."""
    return np.exp(np.log(np.asarray(shade, np.float32))[:, None] * (1 - light.clip(0, 1)))
