"""RGBA pixels as single 32-bit words, which NumPy moves four times as fast as bytes."""

import numpy as np

from assetgen.core.arrays import Array

RGB = np.uint32(0x00FFFFFF)
OPAQUE = np.uint32(0xFF000000)
_RED_BLUE, _GREEN = np.uint32(0x00FF00FF), np.uint32(0x0000FF00)


def eight_bit(pixels: Array) -> Array:
    """The high byte of each 8-bit or 16-bit value."""
    return (pixels >> 8 * (pixels.itemsize - 1)).astype(np.uint8)


def pack(rgba: Array) -> Array:
    return np.ascontiguousarray(rgba, np.uint8).view("<u4")[..., 0]


def unpack(words: Array) -> Array:
    return words[..., None].view(np.uint8)


def darken(words: Array, factor: Array) -> Array:
    """RGB times `factor` / 256, with an alpha of zero."""
    red_blue = (words & _RED_BLUE) * factor >> 8
    green = (words & _GREEN) * factor >> 8
    return red_blue & _RED_BLUE | green & _GREEN


def over(colour: Array, coverage: Array, under: Array) -> Array:
    """Colours that each cover a share of a pixel, above zero, laid over RGBA words."""
    alpha = (under >> 24).view(np.int32).astype(np.float32)
    alpha += coverage * (255 - alpha)
    share = (coverage * (255 * 256) / alpha + 0.5).astype(np.int32).view(np.uint32)
    rest = 256 - share
    red_blue = (colour & _RED_BLUE) * share + (under & _RED_BLUE) * rest + 0x800080
    green = (colour & _GREEN) * share + (under & _GREEN) * rest + 0x8000
    opacity = (alpha + 0.5).astype(np.int32).view(np.uint32)
    return red_blue >> 8 & _RED_BLUE | green >> 8 & _GREEN | opacity << 24
