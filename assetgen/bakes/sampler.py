"""Reads a texture as a GPU does: linear light, one mip level, bilinear."""

from functools import cache, cached_property

import numpy as np

from assetgen.asset import Texture
from assetgen.core import colours
from assetgen.core.arrays import Array, bands

# Samples further apart than this many texels read the next mip.
_MIP_SPACING = 1.5
# A sample this many texels from a texel's centre is that texel, to a quarter of an 8-bit step.
_CENTRED = 0.001


class Sampler:
    def __init__(self, texture: Texture, footprint: float, channels: int = 3) -> None:
        """`footprint` is the distance between samples, in UV, which picks the mip level."""
        self._texture, self._footprint, self._wraps = texture, footprint, texture.tiles
        self._peak = texture.peak
        self._source = ([0, 1, 2] if texture.pixels.shape[2] >= 3 else [0, 0, 0])[:channels]

    def __call__(self, uv: Array) -> Array:
        """(channels, n) at (2, n) UVs."""
        if (centred := self._centred(uv)) is not None:
            return centred
        height, width = (side - 1 for side in self._texels.shape[1:])
        column, right = self._split(uv[0], width)
        row, down = self._split(uv[1], height)
        index = row * (width + 1) + column
        upper, lower = self._across(index, right), self._across(index + (width + 1), right)
        lower -= upper
        lower *= down
        lower += upper
        return lower

    def _centred(self, uv: Array) -> Array | None:
        """The texels, if the UVs are their centres, as they are in a bake of the same atlas."""
        height, width = (pixels := self._texture.pixels).shape[:2]
        if max(height, width) * self._footprint > _MIP_SPACING or not uv.size:
            return None
        sides = np.array([[width], [height]], np.float32)
        if any(abs(u * width % 1 - 0.5) > _CENTRED for u in uv[0, :4].tolist()):
            return None
        at = uv * sides
        whole = np.floor(at)
        at -= whole
        if not (
            0.5 - _CENTRED < at.min() <= at.max() < 0.5 + _CENTRED and 0 < uv.min() <= uv.max() < 1
        ):
            return None
        column, row = whole.astype(np.int32)
        index = ((row * width + column) * pixels.shape[2]).astype(np.intp)
        return self._linear([self._bytes[each:].take(index) for each in self._source])

    @cached_property
    def _bytes(self) -> Array:
        return self._texture.pixels.ravel()

    @cached_property
    def _texels(self) -> Array:
        stored = [self._texture.pixels[..., each] for each in self._source]
        # One more row and column, so that a texel's neighbours are always at +1.
        rim = (0, 0), (0, 1), (0, 1)
        return np.pad(self._linear(stored, self._footprint), rim, "wrap" if self._wraps else "edge")

    def _linear(self, stored: list[Array], footprint: float = 0) -> Array:
        if self._texture.colour_space == "srgb":
            levels = (_linearised(each, self._peak) for each in stored)
        else:
            levels = (each / np.float32(self._peak) for each in stored)
        planes = np.array([_mip(each, footprint) for each in levels])
        if self._texture.green == "down":
            planes[1:2] = 1 - planes[1:2]
        return planes

    def _across(self, index: Array, amount: Array) -> Array:
        texels = self._texels.reshape(len(self._texels), -1)
        left, right = (texels.take(each, axis=1) for each in (index, index + 1))
        right -= left
        right *= amount
        right += left
        return right

    def _split(self, coordinate: Array, side: int) -> tuple[Array, Array]:
        at = coordinate - np.float32(0.5 / side)
        at = (at - np.floor(at)) * side if self._wraps else (at * side).clip(0, side - 1)
        whole = np.minimum(np.floor(at), side - 1)
        return whole.astype(np.intp), at - whole


def _linearised(stored: Array, peak: int) -> Array:
    linear = np.empty(stored.shape, np.float32)
    # In bands, since `take` first widens its indices to 64 bits.
    for rows in bands(len(stored), 2 * stored[:1].size or 1):
        _linear_levels(peak).take(stored[rows], out=linear[rows], mode="wrap")
    return linear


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
