"""Paths that people have trodden: a smooth line through points, and what it does to the ground."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.nature.land.drainage import grid_of, sampled
from assetgen.nature.land.nearby import LineSearch

_MOST_WIDTHS = 25_000
_SAMPLES_A_WIDTH = 8


class Footpath:
    """A path `width` metres wide that curves through points, each an X and a Z."""

    def __init__(self, points: ArrayLike, width: float = 1.6) -> None:
        from scipy.interpolate import Akima1DInterpolator

        knots = np.asarray(points, float)
        if knots.ndim != 2 or knots.shape[1] != 2 or not np.isfinite(knots).all() or not width > 0:
            raise AssetgenError("A path needs points that are each an X and a Z, and a width.")
        with np.errstate(over="ignore"):
            along = np.r_[0, np.linalg.norm(np.diff(knots, axis=0), axis=1).cumsum()]
        along, distinct = np.unique(along, return_index=True)
        if len(along) < 2:
            raise AssetgenError("A path needs two different points or more.")
        if along[-1] > _MOST_WIDTHS * width:
            raise AssetgenError(
                f"A path may be up to {_MOST_WIDTHS:,} times as long as it is wide."
            )
        count = int(along[-1] / width * _SAMPLES_A_WIDTH) + 2
        at = np.linspace(0, along[-1], count)
        self.width = width
        if len(along) > 2:
            self.line: Array = Akima1DInterpolator(along, knots[distinct], method="makima")(at)
        else:
            self.line = np.linspace(knots[0], knots[-1], count)
        self._search = LineSearch(self.line)

    @classmethod
    def parse(cls, text: str, width: float = 1.6) -> list[Self]:
        """Paths from text such as `0,0 5,2 9,8; 5,2 4,-6`, in which `;` starts another."""
        try:
            lines = [
                [[float(x), float(z)] for x, z in (point.split(",") for point in line.split())]
                for line in text.split(";")
            ]
        except ValueError as error:
            raise AssetgenError(
                f"{text!r} is not a path. Write X,Z points with spaces between, as in 0,0 5,2 9,8."
            ) from error
        return [cls(line, width) for line in lines if line]

    def mask(self, x: Array, z: Array) -> Array:
        """1 on the path, a half at its edge, and 0 from half a width beyond that."""
        places, away, _ = self._search.within(x, z, self.width)
        mask = np.zeros(np.broadcast(x, z).shape)
        mask.put(places, smoothstep(1, 0, away / self.width))
        return mask

    def clear(self, x: Array, y: Array, z: Array) -> Array:
        """A `where` for planting: 0 on the path, and 1 beside it."""
        return smoothstep(0.5, 0.2, self.mask(x, z))

    def levelled(self, heights: ArrayLike, width: float) -> Array:
        """A heightfield `width` metres along X, with the path worn in and nearly level across."""
        from scipy.ndimage import gaussian_filter1d

        ground = grid_of(heights, width)
        step, middle = width / (ground.shape[1] - 1), (np.array(ground.shape) - 1) / 2
        row, column = (self.line[:, ::-1] / step + middle).T
        bed = gaussian_filter1d(sampled(ground, row, column), _SAMPLES_A_WIDTH, mode="nearest")
        reach = 1.5 * self.width
        cells, away, nearest = self._search.within(*plan_of(ground.shape, width), reach)
        worn, levelled = bed[nearest] - 0.03 * self.width, ground.astype(np.float32)
        levelled.put(cells, mix(ground.take(cells), worn, 0.75 * smoothstep(1, 0.3, away / reach)))
        return levelled


def plan_of(shape: tuple[int, ...], width: float) -> tuple[Array, Array]:
    """The X of each column and the Z of each row of a heightfield, ready to broadcast."""
    z, x = ((np.arange(side) - (side - 1) / 2) * width / (shape[1] - 1) for side in shape)
    return x[None], z[:, None]
