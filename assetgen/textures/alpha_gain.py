"""How much alpha a cut-out loses to mipmapping, for the foliage shader to put back."""

import numpy as np

from assetgen.asset import Texture

# As `foliage_gain` in foliage.glsl expects them.
_SIDES = (64, 32, 16, 8)
_FINE = 256


def alpha_gain(texture: Texture | None, alpha_clip: float) -> tuple[float, ...]:
    """For each small mip, the factor at which as much of it passes the clip as at full size."""
    if texture is None or texture.alpha is None:
        return (1.0,) * len(_SIDES)
    from PIL import Image

    stride = max(1, min(texture.alpha.shape) // (2 * _FINE))
    alpha = texture.alpha[::stride, ::stride] / np.float32(texture.peak)
    covered = np.count_nonzero(alpha > alpha_clip) / alpha.size
    mip, gains = Image.fromarray(alpha), []
    for side in _SIDES:
        mip = mip.resize((side, side), Image.Resampling.BOX)
        filtered = np.asarray(mip.resize((_FINE // 2,) * 2, Image.Resampling.BILINEAR)).ravel()
        rank = min(int((1 - covered) * filtered.size), filtered.size - 1)
        threshold = max(float(np.partition(filtered, rank)[rank]), 1 / 255)
        gains.append(round(alpha_clip / threshold, 4) if 0 < covered < 1 else 1.0)
    return tuple(gains)
