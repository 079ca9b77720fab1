"""Domain warping: samples a tile at displaced positions."""

from collections.abc import Iterable

import numpy as np

from assetgen.core.arrays import Array, bands, wrapped


def warped(field: Array, rightwards: Iterable[Array], downwards: Iterable[Array]) -> Array:
    """A square tile sampled at offsets, which are given as shares of its width.

    The shifts come one of `bands(size, size)` at a time, so a large tile never holds them all.
    A complex `field` carries two channels for the price of one.
    """
    size = len(field)
    flat = np.pad(field, (0, 1), mode="wrap").ravel()
    result = np.empty_like(field)
    centres = np.arange(size, dtype=np.float32)
    for rows, across, down in zip(bands(size, size), rightwards, downwards, strict=True):
        x, right = _split(across * size + centres, size)
        y, lower = _split(down * size + centres[rows, None], size)
        corner = y * np.intp(size + 1) + x
        a, b, c, d = (flat[step:].take(corner) for step in (0, 1, size + 1, size + 2))
        a += (b - a) * right
        c += (d - c) * right
        result[rows] = a + (c - a) * lower
    return result


def _split(position: Array, size: int) -> tuple[Array, Array]:
    whole = np.floor(position)
    return wrapped(whole.astype(np.int32), size), position - whole
