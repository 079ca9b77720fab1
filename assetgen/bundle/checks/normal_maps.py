"""What a normal map's pixels say about it."""

import numpy as np

from assetgen.asset import Texture
from assetgen.core.arrays import Array

_SAMPLE_SIDE = 256
_LEAST_SIDE = 16
# Steeper than this, one step of blue changes the slope too much.
_LEAST_BLUE = 0.2


def length_error(texture: Texture) -> float:
    """How far from 1 the normals' length is, leaving out the worst thousandth."""
    x, y, z = _decoded(texture.pixels[:: _stride(len(texture.pixels))], texture.peak)
    error = np.abs(np.sqrt(x * x + y * y + z * z) - 1)
    rank = round(0.999 * (error.size - 1))
    return float(np.partition(error, rank, axis=None)[rank])


def green_up_score(texture: Texture) -> float:
    """Near 1 if the slopes are those of a surface with green up, near -1 with green down.

    On any surface, the slope across changes downwards as the slope downwards changes across. The
    score is the correlation of the two, and near 0 if the map is flat or is not of a surface.
    """
    height, width = texture.pixels.shape[:2]
    if min(height, width) < _LEAST_SIDE:
        return 0.0
    top, left = (max(side - _SAMPLE_SIDE, 0) // 2 for side in (height, width))
    # Fine detail shows only close up; broad swells show only from afar, above the rounding.
    close = texture.pixels[top : top + _SAMPLE_SIDE, left : left + _SAMPLE_SIDE]
    whole = texture.pixels[:: _stride(height), :: _stride(width)]
    return max((_score(_decoded(view, texture.peak)) for view in (close, whole)), key=abs)


def _score(normals: Array) -> float:
    blue = np.maximum(normals[2], _LEAST_BLUE)
    across, downwards = -normals[0] / blue, normals[1] / blue
    first = np.diff(across[:, 1:] + across[:, :-1], axis=0)
    second = np.diff(downwards[1:] + downwards[:-1], axis=1)
    size = np.sqrt(np.square(first).sum() * np.square(second).sum())
    return float((first * second).sum() / size) if size else 0.0


def _stride(side: int) -> int:
    return max(1, side // _SAMPLE_SIDE)


def _decoded(pixels: Array, peak: int) -> Array:
    """(3, height, width)"""
    planes = np.moveaxis(pixels[..., :3], 2, 0).astype(np.float32, order="C")
    planes *= np.float32(2 / peak)
    planes -= 1
    return planes
