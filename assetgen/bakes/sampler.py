"""Reads a texture as a GPU does: linear light, one mip level, bilinear."""

import numpy as np

from assetgen.asset import Texture
from assetgen.core import colours
from assetgen.core.arrays import Array


class Sampler:
    def __init__(self, texture: Texture, footprint: float, channels: int = 3) -> None:
        """`footprint` is the distance between samples, in UV, which picks the mip level."""
        self._wraps = texture.tiles
        levels = np.linspace(0, 1, texture.peak + 1, dtype=np.float32)
        if texture.colour_space == "srgb":
            levels = colours.to_linear(levels)
        source = (0, 1, 2) if texture.pixels.shape[2] >= 3 else (0, 0, 0)
        planes = np.stack(
            [_mip(levels.take(texture.pixels[..., each]), footprint) for each in source[:channels]]
        )
        if texture.green == "down":
            planes[1:2] = 1 - planes[1:2]
        self._height, self._width = planes.shape[1:]
        # One more row and column, so that a texel's neighbours are always at +1.
        rim = np.pad(planes, ((0, 0), (0, 1), (0, 1)), "wrap" if self._wraps else "edge")
        self._texels = rim.reshape(channels, -1)

    def __call__(self, uv: Array) -> Array:
        """(channels, n) at (2, n) UVs."""
        column, right = self._split(uv[0], self._width)
        row, down = self._split(uv[1], self._height)
        index = row * (self._width + 1) + column
        upper, lower = self._across(index, right), self._across(index + self._width + 1, right)
        return upper + (lower - upper) * down

    def _across(self, index: Array, amount: Array) -> Array:
        left, right = (self._texels.take(each, axis=1) for each in (index, index + 1))
        return left + (right - left) * amount

    def _split(self, coordinate: Array, side: int) -> tuple[Array, Array]:
        at = coordinate - np.float32(0.5 / side)
        at = (at - np.floor(at)) * side if self._wraps else (at * side).clip(0, side - 1)
        whole = np.minimum(np.floor(at), side - 1)
        return whole.astype(np.intp), at - whole


def _mip(plane: Array, footprint: float) -> Array:
    for _ in "yx":
        while len(plane) > 1 and len(plane) * footprint > 1.5:
            pairs = len(plane) // 2 * 2
            plane = (plane[0:pairs:2] + plane[1:pairs:2]) * np.float32(0.5)
        plane = plane.T
    return plane
