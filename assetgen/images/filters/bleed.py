"""Colour under transparent pixels, so that filtering and mipmaps show no dark fringe."""

import numpy as np

from assetgen.core.arrays import Array, bands
from assetgen.images.packed import RGB, eight_bit, pack, unpack


def bleed(rgba: Array) -> Array:
    """A copy of 8-bit RGBA in which each pixel of zero alpha has a nearby visible one's colour."""
    words = pack(rgba)
    height, width = words.shape
    result = np.empty_like(words)
    for rows in bands(height, width):
        top = max(rows.start - 1, 0)
        result[rows] = _grown(words[top : rows.stop + 1])[rows.start - top : rows.stop - top]
    # After growing, every visible pixel has reached one of these.
    half = _visible(words[::2, ::2].copy())
    _take(half, result[::2, ::2])
    _fill(half)
    half &= RGB
    for rows in bands(len(half), 2 * width):
        both = slice(2 * rows.start, 2 * rows.stop)
        band, given, far = result[both], words[both], _doubled(half[rows], width)
        # Alpha is the high byte, so any colour that is there already is the larger.
        np.maximum(band[0::2], far, out=band[0::2])
        np.maximum(band[1::2], far[: len(band) // 2], out=band[1::2])
        band &= RGB
        np.maximum(band, _visible(given), out=band)
    return unpack(result)


def bled(pixels: Array) -> Array:
    """As `bleed`, for an image of either depth, with or without alpha."""
    if pixels.shape[2] < 4 or pixels[..., 3].all():
        return pixels
    if pixels.dtype == np.uint8:
        return bleed(pixels)
    return np.where(pixels[..., 3:] > 0, pixels, bleed(eight_bit(pixels)) * np.uint16(257))


def _visible(words: Array) -> Array:
    return words * (words > RGB)


def _grown(words: Array) -> Array:
    """Each pixel's most solid neighbour, so that an edge filters to its own colour."""
    height, width = words.shape
    # With a clear border, the rows can be read as one line, which NumPy does far faster.
    stride = width + 1
    padded = np.zeros((height + 3, stride), words.dtype)
    np.multiply(words, words > RGB, out=padded[1:-2, 1:])
    line = padded.ravel()
    wide = np.maximum(line[:-2], line[2:])
    np.maximum(wide, line[1:-1], out=wide)
    above, level, below = (wide[row * stride :][: height * stride] for row in range(3))
    grown = np.maximum(above, below, out=line[: height * stride])
    return np.maximum(grown, level, out=grown).reshape(height, stride)[:, :width]


def _fill(words: Array) -> None:
    """Fills empty pixels from an image of half the size, itself filled the same way."""
    if words.size == 1 or words.all():
        return
    height, width = words.shape
    low = words[0::2].copy()
    _take(low[: height // 2], words[1::2])
    half = low[:, 0::2].copy()
    _take(half[:, : width // 2], low[:, 1::2])
    _fill(half)
    _take(words, _doubled(half, width).repeat(2, axis=0)[:height])


def _doubled(words: Array, width: int) -> Array:
    """Each column twice, several times as fast as `repeat`."""
    doubled = np.empty((len(words), width), words.dtype)
    doubled[:, 0::2], doubled[:, 1::2] = words, words[:, : width // 2]
    return doubled


def _take(target: Array, source: Array) -> None:
    # Faster than a masked copy, which branches.
    target += source * (target == 0)
