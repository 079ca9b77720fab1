"""Lays ribbons over one another, back to front."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from assetgen.core.arrays import Array, bands
from assetgen.images.packed import OPAQUE, over
from assetgen.images.painting.ribbons import Fragments, Ribbons, Spans

Shade: TypeAlias = Callable[[Fragments], Array]

# Keeps a blend from dividing by zero, and still rounds to an alpha of zero.
_FAINTEST = 1e-6
_NEAREST = np.iinfo(np.int32).max


def composite(ribbons: Ribbons, shade: Shade) -> Array:
    """The image as packed words. `shade` gives the packed colours of some fragments."""
    words = np.zeros((ribbons.size, ribbons.size), "<u4")
    for rows in bands(*words.shape):
        _lay(ribbons.spans(rows), shade, words[rows].reshape(-1))
    return words


def _lay(spans: Spans, shade: Shade, words: Array) -> None:
    """Shades only what shows: each pixel's top solid fragment, and the edges lying over it."""
    top = np.full(len(words), -1, np.int32)
    pixel, span = spans.solid()
    np.maximum.at(top, pixel, span.astype(np.int32))
    pixel = (top >= 0).nonzero()[0]
    words[pixel] = shade(spans.fragments(pixel, top.take(pixel).astype(np.intp))) | OPAQUE

    pixel, span = spans.edges()
    shown = (span > top.take(pixel)).nonzero()[0]
    pixel, span = pixel.take(shown), span.take(shown)
    edges = spans.fragments(pixel, span)
    coverage = edges.coverage().clip(_FAINTEST, 1)
    _blend(words, top, [pixel, span.astype(np.int32), shade(edges), coverage])


def _blend(words: Array, scratch: Array, edges: list[Array]) -> None:
    """Lays partly covering fragments over `words`. Each round takes the hindmost of each pixel."""
    while len(edges[0]):
        pixel, depth, colour, coverage = edges
        scratch[pixel] = _NEAREST
        np.minimum.at(scratch, pixel, depth)
        is_next = scratch.take(pixel) == depth
        now, later = is_next.nonzero()[0], (~is_next).nonzero()[0]
        at = pixel.take(now)
        words[at] = over(colour.take(now), coverage.take(now), words.take(at))
        edges = [each.take(later) for each in edges]
