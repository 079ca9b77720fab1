"""Reads a texture as a GPU does: linear light, one mip level, bilinear."""

from functools import cache, cached_property

import numpy as np

from assetgen.asset import Texture
from assetgen.core import colours
from assetgen.core.arrays import Array, bands

# Samples further apart than this many texels read the next mip.
_MIP_SPACING = 1.5


class Sampler:
    def __init__(self, texture: Texture, footprint: float, channels: int = 3) -> None:
        """`footprint` is the distance between samples, in UV, which picks the mip level."""
        self._texture, self._footprint, self._wraps = texture, footprint, texture.tiles
        self._peak = texture.peak
        self._source = ([0, 1, 2] if texture.pixels.shape[2] >= 3 else [0, 0, 0])[:channels]

    def __call__(self, uv: Array) -> Array:
        """(channels, n) at (2, n) UVs."""
        height, width = (side - 1 for side in self._texels.shape[1:])
        column, right = self._split(uv[0], width)
        row, down = self._split(uv[1], height)
        index = (row * (width + 1) + column).astype(np.intp)
        result = np.empty((len(self._texels), len(index)), np.float32)
        for plane, out in zip(self._texels.reshape(len(result), -1), result, strict=True):
            # `take` is faster when it need not raise. To wrap the index of a NaN would take ages.
            a, b, c, d = (
                plane[at:].take(index, mode="clip") for at in (0, 1, width + 1, width + 2)
            )
            _move(a, b, right, a)
            _move(c, d, right, c)
            _move(a, c, down, out)
        return result

    def texels(self, numbers: Array) -> Array:
        """(channels, n) at the centres of texels, which are numbered along the rows."""
        index = numbers * self._texture.pixels.shape[2]
        stored = [self._bytes[each:].take(index, mode="wrap") for each in self._source]
        return self._green_up(self._linear(stored))

    @cached_property
    def _bytes(self) -> Array:
        return self._texture.pixels.ravel()

    @cached_property
    def _texels(self) -> Array:
        stored = (self._texture.pixels[..., each] for each in self._source)
        planes = np.array([_mip(self._linear([each])[0], self._footprint) for each in stored])
        # One more row and column, so that a texel's neighbours are always at +1.
        rim = (0, 0), (0, 1), (0, 1)
        return np.pad(self._green_up(planes), rim, "wrap" if self._wraps else "edge")

    def _green_up(self, planes: Array) -> Array:
        if self._texture.green == "down":
            planes[1:2] = 1 - planes[1:2]
        return planes

    def _linear(self, stored: list[Array]) -> Array:
        planes = np.empty((len(stored), *stored[0].shape), np.float32)
        for plane, values in zip(planes, stored, strict=True):
            if self._texture.colour_space == "srgb":
                # In bands, since `take` first widens its indices to 64 bits.
                for rows in bands(len(values), 2 * values[:1].size or 1):
                    _linear_levels(self._peak).take(values[rows], out=plane[rows], mode="wrap")
            else:
                plane[:] = values
                plane /= self._peak
        return planes

    def _split(self, coordinate: Array, side: int) -> tuple[Array, Array]:
        at = coordinate - np.float32(0.5 / side)
        at = (at - np.floor(at)) * side if self._wraps else (at * side).clip(0, side - 1)
        whole = np.floor(at).clip(0, side - 1)
        return whole.astype(np.int32), at - whole


def _move(start: Array, end: Array, amount: Array, out: Array) -> None:
    """`mix` without temporaries. It overwrites `end`."""
    end -= start
    end *= amount
    np.add(start, end, out=out)


@cache
def _linear_levels(peak: int) -> Array:
    return colours.to_linear(np.linspace(0, 1, peak + 1, dtype=np.float32))


def _mip(plane: Array, footprint: float) -> Array:
    for _ in "yx":
        while len(plane) > 1 and len(plane) * footprint > _MIP_SPACING:
            pairs = len(plane) // 2 * 2
            plane = (plane[0:pairs:2] + plane[1:pairs:2]) * np.float32(0.5)
        plane = plane.T
    return plane
