"""Colour under transparent pixels, so that filtering and mipmaps show no dark fringe."""

import numpy as np

from assetgen.core.arrays import Array, bands
from assetgen.images.packed import RGB, eight_bit, pack, unpack


def bleed(rgba: Array) -> Array:
    """A copy of 8-bit RGBA in which each pixel of zero alpha has a nearby visible one's colour."""
    words = pack(rgba)
    height, width = words.shape
    grown = np.empty_like(words)
    for rows in bands(height, width):
        top = max(rows.start - 1, 0)
        grown[rows] = _grown(words[top : rows.stop + 1])[rows.start - top : rows.stop - top]
    _fill(grown)
    for rows in bands(height, width):
        # Visible pixels are unchanged, so this clears the alpha of the others.
        grown[rows] &= words[rows] | RGB
    return unpack(grown)


def bled(pixels: Array) -> Array:
    """As `bleed`, for an image of either depth, with or without alpha."""
    if pixels.shape[2] < 4 or pixels[..., 3].all():
        return pixels
    if pixels.dtype == np.uint8:
        return bleed(pixels)
    return np.where(pixels[..., 3:] > 0, pixels, bleed(eight_bit(pixels)) * np.uint16(257))


def _grown(words: Array) -> Array:
    """The visible pixels, one wider all round, so that an edge filters to its own colour."""
    visible = words * (words > RGB)
    # Alpha is the high byte, so the largest word is the most solid neighbour.
    wide = visible.copy()
    np.maximum(wide[:, 1:], visible[:, :-1], out=wide[:, 1:])
    np.maximum(wide[:, :-1], visible[:, 1:], out=wide[:, :-1])
    grown = wide.copy()
    np.maximum(grown[1:], wide[:-1], out=grown[1:])
    np.maximum(grown[:-1], wide[1:], out=grown[:-1])
    _take(visible, grown)
    return visible


def _fill(words: Array) -> None:
    """Fills empty pixels from an image of half the size, itself filled the same way."""
    if words.size == 1:
        return
    quarters = [words[y::2, x::2] for y in (0, 1) for x in (0, 1)]
    half = quarters[0].copy()
    for quarter in quarters[1:]:
        _take(half[: quarter.shape[0], : quarter.shape[1]], quarter)
    _fill(half)
    doubled = half.repeat(2, axis=1)[:, : words.shape[1]]
    _take(words[0::2], doubled)
    _take(words[1::2], doubled[: len(words) // 2])


def _take(target: Array, source: Array) -> None:
    # Faster than a masked copy, which branches.
    target += source * (target == 0)
