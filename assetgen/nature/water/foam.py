"""Foam: packed bubbles of many sizes, which open into lace as a threshold rises."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side
from assetgen.images.noise import spectra
from assetgen.images.noise.lattice import distances_to, scattered
from assetgen.images.noise.masks import swirled, with_coverage

# How many times as many cells across each tier of bubbles has.
_TIERS = (1, 2.1, 4.4, 8.5)


@dataclass(frozen=True)
class _Tier:
    """One bubble in each cell of a lattice, measured in cells. A radius of 0 means none."""

    points: Array
    radii: Array

    def clearance(self, x: Array, y: Array) -> Array:
        """The distance from each position to the rim of the nearest bubble, in tiles."""
        count = len(self.radii)
        down, across = np.mgrid[-1:2, -1:2].reshape(2, 9, 1, 1)
        row, column = (y * count).astype(np.intp) + down, (x * count).astype(np.intp) + across
        dx, dy = self.points[:, row % count, column % count]
        radii = self.radii[row % count, column % count]
        gaps = np.hypot(column + dx - x * count, row + dy - y * count) - radii
        return np.where(radii > 0, gaps, 1).min(axis=0) / count


def foam(
    rng: Random,
    size: int,
    *,
    frequency: int = 6,
    bubbles: float = 0.7,
    clumping: float = 0.4,
    swirl: float = 0.4,
) -> Array:
    """A tiling foam mask, float32 in 0..1. A threshold `t` leaves 1 - `t` of it, thinning evenly.

    `frequency` counts the largest holes across it. `bubbles` is the share of the gaps between them
    that hold smaller ones, and `clumping` gathers the foam into rafts.
    """
    require_side(size)
    if frequency < 1:
        raise AssetgenError(f"Foam needs a frequency of 1 or more, not {frequency}.")
    field = _walls(_packed(rng, frequency, bubbles), size)
    rafts = spectra.band(rng.stream("rafts"), max(frequency * 0.5, 1), 0.5)
    field += spectra.drawn(rafts * (0.16 * clumping), size)
    return with_coverage(swirled(rng, field, frequency, swirl), 0.5, 1)


def _packed(rng: Random, frequency: int, bubbles: float) -> list[_Tier]:
    """Places large bubbles first, then smaller ones wherever there is room."""
    tiers: list[_Tier] = []
    for level, finer in enumerate(_TIERS):
        count, stream = round(frequency * finer), rng.stream(f"bubbles {level}")
        points = scattered(stream, count, count)
        radii = 0.26 + 0.29 * stream.random((count, count))
        if tiers:
            x, y = (points + np.mgrid[:count, :count][::-1]) / count
            room = np.min([tier.clearance(x, y) for tier in tiers], axis=0) * count
            radii = np.minimum(radii, room + 0.2)
            radii *= (radii > 0.2) & (stream.random((count, count)) < bubbles)
        tiers.append(_Tier(points, radii.astype(np.float32)))
    return tiers


def _walls(tiers: list[_Tier], size: int) -> Array:
    """An image that is 0 at the heart of each bubble, and about 1 where it meets another.

    A bubble's pull falls with distance over radius. Two pull equally along an arc that bulges into
    the larger, as a soap film does.
    """
    strongest, total = np.zeros((2, size, size), np.float32)
    for tier in tiers:
        scales = 1 / np.maximum(tier.radii, 1e-3) ** 2
        for rows, squares in distances_to(tier.points, size, scales):
            # It ends at two radii, before a bubble drops out of the nine cells around.
            squares += 0.02
            pull = np.reciprocal(squares, out=squares)
            pull -= 0.25
            pull.clip(0, np.inf, out=pull)
            pull *= pull
            np.maximum(strongest[rows], pull.max(axis=0), out=strongest[rows])
            total[rows] += pull.sum(axis=0)
    field = np.empty_like(total)
    for rows in bands(size, size):
        # The constant keeps a lone bubble round, and fills the gaps with foam.
        field[rows] = np.sqrt(np.maximum(1 - strongest[rows] / (total[rows] + 0.25), 0))
    return field
