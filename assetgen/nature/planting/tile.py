"""Evenly spaced points without rows: one for each cell of a grid that wraps round."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands

STRAY = 0.3
"""How far a point may lie outside its own cell."""

_LARGEST_SIDE = 1024
_ROUNDS = 5
# Neighbours nearer than this many cells push each other apart.
_REACH = 0.92
_NEIGHBOURS = ((0, 1), (1, -1), (1, 0), (1, 1))
# Steps of the R2 sequence, which keep the cells under any threshold apart.
_DITHER = (0.7548776662, 0.5698402910)


@dataclass(frozen=True, eq=False)
class Tile:
    side: int
    """A power of two."""
    offsets: Array
    """(2, side * side) from each cell's corner to its point."""
    ranks: Array
    """(side * side,) in 0..1. The points below any rank are evenly spread too."""

    def index(self, column: Array, row: Array) -> Array:
        return (row & (self.side - 1)) * self.side + (column & (self.side - 1))


def even_tile(rng: Random, points: float) -> Tile:
    """A tile of at least `points` evenly spaced points, up to a million, past which it repeats."""
    side = min(1 << int(np.ceil(np.log2(max(points, 256)) / 2)), _LARGEST_SIDE)
    offsets = rng.stream("places").random((2, side, side), np.float32)
    wrapped = np.pad(offsets, ((0, 0), (_ROUNDS, _ROUNDS), (_ROUNDS, _ROUNDS)), "wrap")
    for rows in bands(side, 2 * side):
        band = wrapped[:, rows.start : rows.stop + 2 * _ROUNDS]
        for _ in range(_ROUNDS):
            band = _pushed_apart(band)
        offsets[:, rows] = band.clip(-STRAY, 1 + STRAY)
    across, down = ((np.arange(side) * step % 1).astype(np.float32) for step in _DITHER)
    # The noise keeps thin scatters from showing the sequence's own rows.
    ranks = across + down[:, None] + 0.12 * rng.stream("ranks").random((side, side), np.float32)
    return Tile(side, offsets.reshape(2, -1), (ranks - np.floor(ranks)).ravel())


def _pushed_apart(offsets: Array) -> Array:
    """Moves each point away from its neighbours, and drops the outermost cells, which lack some."""
    width = offsets.shape[2]
    flat = offsets.reshape(2, -1)
    moved = flat.copy()
    for down, across in _NEIGHBOURS:
        step = down * width + across
        gap = flat[:, step:] - flat[:, :-step]
        gap[0] += across
        gap[1] += down
        distance = np.sqrt(gap[0] * gap[0] + gap[1] * gap[1] + 1e-12)
        gap *= np.maximum(_REACH / 2 / distance - 0.5, 0)
        moved[:, step:] += gap
        moved[:, :-step] -= gap
    return moved.reshape(offsets.shape)[:, 1:-1, 1:-1]
