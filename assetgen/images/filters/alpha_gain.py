"""How much alpha a cut-out loses to mipmapping, for the foliage shader to put back."""

from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from assetgen.asset import Texture
from assetgen.core.arrays import Array

# As `foliage_gain` in foliage.glsl expects them.
_SIDES = (64, 32, 16, 8)
# Enough to measure an area to a percent.
_SOURCE_SIDE, _FILTERED_SIDE = 256, 96
# Every LOD of a plant asks, and asks again whenever the viewer tunes a material.
_latest: WeakKeyDictionary[Texture, tuple[float, tuple[float, ...]]] = WeakKeyDictionary()


def alpha_gain(texture: Texture | None, alpha_clip: float) -> tuple[float, ...]:
    """For each small mip, the factor at which as much of it passes the clip as at full size."""
    if texture is None or texture.alpha is None:
        return (1.0,) * len(_SIDES)
    if texture in _latest and (found := _latest[texture])[0] == alpha_clip:
        return found[1]
    down, across = (max(1, side // _SOURCE_SIDE) for side in texture.alpha.shape)
    mip = texture.alpha[down // 2 :: down, across // 2 :: across].astype(np.float32)
    mip /= texture.peak
    covered = np.count_nonzero(mip > alpha_clip) / mip.size
    gains = []
    for side in _SIDES:
        mip = _resized(mip, side)
        levels = np.sort(_resized(mip, _FILTERED_SIDE), axis=None)
        threshold = max(float(levels[round((1 - covered) * (levels.size - 1))]), 1 / 255)
        gains.append(round(alpha_clip / threshold, 4) if 0 < covered < 1 else 1.0)
    _latest[texture] = alpha_clip, tuple(gains)
    return tuple(gains)


def _resized(image: Array, side: int) -> Array:
    return _weights(image.shape[0], side) @ image @ _weights(image.shape[1], side).T


@cache
def _weights(before: int, after: int) -> Array:
    """A box filter going down, as mipmaps are made, and a linear one going up, as they are read."""
    step = before / after
    distance = np.abs((np.arange(after)[:, None] + 0.5) * step - np.arange(before) - 0.5)
    weights = np.clip(0.5 + max(step, 1) / 2 - distance, 0, 1)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
