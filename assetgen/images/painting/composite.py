"""Lays ribbons over one another, back to front."""

from collections.abc import Callable
from functools import partial

import numpy as np

from assetgen.core.arrays import Array, bands
from assetgen.images.packed import OPAQUE, pack, unpack
from assetgen.images.painting.ribbons import Fragments, Ribbons


def composite(ribbons: Ribbons, shade: Callable[[Fragments, Array], Array]) -> Array:
    """The image as packed words. `shade` gives the colours of the fragments with some indices."""
    words = np.zeros((ribbons.size, ribbons.size), "<u4")
    for rows in bands(*words.shape):
        fragments = ribbons.fragments(rows)
        _lay(fragments, partial(shade, fragments), words[rows].reshape(-1))
    return words


def _lay(fragments: Fragments, shade: Callable[[Array], Array], words: Array) -> None:
    """Shades only what shows: each pixel's top solid fragment, and the edges lying over it."""
    coverage = fragments.coverage()
    solid = np.flatnonzero(coverage >= 1)
    top = np.full(len(words), -1, np.int32)
    np.maximum.at(top, fragments.pixel.take(solid), solid.astype(np.int32))
    filled = np.flatnonzero(top >= 0)
    words[filled] = shade(top.take(filled).astype(np.intp)) | OPAQUE

    edges = np.flatnonzero((coverage < 1) & (coverage > 0.002))
    edges = edges.compress(edges > top.take(fragments.pixel.take(edges)))
    if len(edges):
        _blend(words, fragments.pixel.take(edges), shade(edges), coverage.take(edges))


def _blend(words: Array, pixel: Array, colour: Array, coverage: Array) -> None:
    """Lays partly covering fragments, given back to front, over `words`."""
    # Sorting with the index in the low bits is several times faster than a stable argsort.
    keys = np.sort(pixel << 32 | np.arange(len(pixel)))[::-1]
    pixel, order = keys >> 32, keys & 0xFFFFFFFF
    colour, coverage = colour.take(order), coverage.take(order)
    begins = np.flatnonzero(np.diff(pixel, prepend=-1) != 0)
    group = np.zeros(len(pixel), np.intp)
    group[begins[1:]] = 1
    group, pixels = group.cumsum(), pixel.take(begins)

    # Front to back now. Products of what each fragment lets through are sums of logarithms.
    clear = np.log1p(-coverage.astype(np.float64))
    in_front = np.cumsum(clear) - clear
    share = coverage * np.exp(in_front - in_front.take(begins).take(group))
    covered = np.bincount(group, share)
    under = unpack(words.take(pixels))
    shows = (1 - covered) * (under[:, 3] > 0)
    alpha = covered + shows

    blended = np.empty((len(pixels), 4), np.uint8)
    for channel in range(3):
        over = np.bincount(group, share * unpack(colour)[:, channel])
        blended[:, channel] = (over + under[:, channel] * shows) / alpha + 0.5
    blended[:, 3] = alpha * 255 + 0.5
    words[pixels] = pack(blended)
