"""Reads a tile at displaced positions."""

import numpy as np

from assetgen.arrays import Array, bands


def warped(field: Array, shift: Array) -> Array:
    """Each pixel of a square tile, read `shift` tiles away: its real part right, imaginary down.

    A complex `field` carries two channels for the price of one.
    """
    size = len(field)
    flat = np.pad(field, (0, 1), mode="wrap").ravel()
    result = np.empty_like(field)
    centres = np.arange(size, dtype=np.float32)
    for rows in bands(size, size * 4):
        x, right = _split(shift[rows].real * size + centres, size)
        y, lower = _split(shift[rows].imag * size + centres[rows, None], size)
        corner = y * np.intp(size + 1) + x
        a, b, c, d = (flat[step:].take(corner) for step in (0, 1, size + 1, size + 2))
        a += (b - a) * right
        c += (d - c) * right
        result[rows] = a + (c - a) * lower
    return result


def _split(position: Array, size: int) -> tuple[Array, Array]:
    whole = np.floor(position)
    pixel = whole.astype(np.int32)
    # Several times as fast as `%`.
    return pixel - pixel // size * size, position - whole
