"""Where the petals of a flower head and the parts of its leaf lie, in a cell 1 wide and 1 tall.

Points and headings are as in `strokes`. Round heads reach 0.43 from the cell's centre.
"""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array, mix
from assetgen.images.painting.strokes import Draw, Strokes, strokes

GREEN, PETAL, EYE, ACCENT = range(4)

_T = np.linspace(0, 1, 25)
_CENTRE = 0.5j
_DISC = np.sqrt(1 - (1.98 * _T - 0.99) ** 2)
_SPOON = np.sqrt(1 - (1.98 * _T**1.7 - 0.99) ** 2)
_STRAP = np.minimum(0.45 + _T, 1) * np.sqrt(1.01 - _T**9)
_LANCE = 0.04 + np.sin(np.pi * _T**0.9) ** 0.8 * 0.96
_STALK = 1 - 0.4 * _T


def _whorl(
    draw: Draw, kind: int, outline: Array, count: int, reach: float, width: float, depth: float
) -> Strokes:
    stray, size, bend, behind, lot = draw.random((5, count))
    heading = (np.arange(count) + 0.25 * stray + draw.random()) * 2 * np.pi / count
    length, bend = reach * (1 - 0.09 * size), 0.25 * (bend - 0.5)
    return strokes(kind, outline, _CENTRE, heading, length, width, bend, depth + 0.3 * behind, lot)


def _dots(kind: int, at: Array | complex, size: float, depth: float, lot: ArrayLike = 1) -> Strokes:
    return strokes(kind, _DISC, at - 0.5j * size, 0, size, size, 0, depth, lot)


def _ring(draw: Draw, count: int, radius: float) -> Array:
    turn = np.exp(2j * np.pi * np.arange(count) / count)
    return _CENTRE + turn * radius * draw.uniform(0.85, 1.15, count)


def daisy(draw: Draw) -> Strokes:
    seeds = np.arange(40)
    spiral = _CENTRE + 0.016 * np.sqrt(seeds) * np.exp(2.39996j * seeds)
    return (
        _whorl(draw, PETAL, _STRAP, 13, 0.43, 0.105, 0.3)
        + _whorl(draw, PETAL, _STRAP, 13, 0.41, 0.105, 0.8)
        + _dots(EYE, _CENTRE, 0.27, 2)
        + _dots(ACCENT, spiral, 0.03, 3, 1 - seeds / 40)
    )


def poppy(draw: Draw) -> Strokes:
    return (
        _whorl(draw, PETAL, _SPOON, 5, 0.43, 0.44, 0.2)
        + _whorl(draw, PETAL, _SPOON, 4, 0.37, 0.38, 0.8)
        + _whorl(draw, EYE, _SPOON, 7, 0.13, 0.1, 2)
        + _dots(ACCENT, _ring(draw, 14, 0.095), 0.016, 3)
        + _dots(ACCENT, _CENTRE, 0.09, 3)
    )


def buttercup(draw: Draw) -> Strokes:
    return (
        _whorl(draw, PETAL, _SPOON, 5, 0.43, 0.37, 0.7)
        + _whorl(draw, ACCENT, _SPOON, 18, 0.15, 0.035, 2)
        + _dots(EYE, _CENTRE, 0.12, 3)
    )


def cornflower(draw: Draw) -> Strokes:
    """A cornflower's head, whose florets are trumpets that end in three points."""
    tubes = _whorl(draw, PETAL, 0.3 + 0.7 * _T, 9, 0.26, 0.08, 0.4)
    root, heading = tubes.at(np.array([0.7]))
    heading, depth = heading + np.array([-0.42, 0.42, 0]), 0.7 + tubes.lot[:, None] * 0.3
    points = strokes(PETAL, _LANCE, root, heading, [0.24, 0.24, 0.25], 0.085, 0, depth)
    return (
        tubes
        + points
        + _whorl(draw, PETAL, _LANCE, 11, 0.27, 0.08, 1)
        + _dots(EYE, _CENTRE, 0.17, 2)
        + _whorl(draw, ACCENT, _SPOON, 12, 0.14, 0.03, 3)
    )


def lupin(draw: Draw) -> Strokes:
    """Whorls of pea flowers that shrink to buds, for a card a third as wide as tall."""
    row = np.linspace(0, 1, 14)[:, None]
    place = np.array([-1, 1, -0.5, 0.5, 0]) + draw.uniform(-0.14, 0.14, (14, 5))
    girth = np.interp(row, (0, 0.15, 0.6, 1), (0.85, 1, 0.72, 0.2))
    up = mix(0.07, 0.93, 1 - (1 - row) ** 1.3) + 0.022 * place**2 * girth
    at = 0.29 * place * girth + 1j * (up + draw.uniform(-0.008, 0.008, place.shape))
    depth, lot = 1 - 0.8 * np.abs(place) + 0.1 * row, draw.random(place.shape)
    tall, wide = 0.02 + 0.062 * girth, 0.06 + 0.2 * girth
    keels = strokes(PETAL, _DISC, at - 0.6j * tall, 0, tall, wide, 0, depth, lot)
    banners = strokes(ACCENT, _DISC, at * 0.995, 0, tall * 0.5, wide * 0.6, 0, depth + 0.01, lot)
    buds = _dots(EYE, np.array([0.935j - 0.03, 0.94j + 0.03, 0.965j]), 0.055, 2)
    return strokes(GREEN, _STALK, 0, 0, 0.95, 0.07, 0, -1) + keels + banners[np.arange(50)] + buds


def toothed(draw: Draw) -> Strokes:
    body = np.interp(_T, (0, 0.2, 0.5, 0.72, 0.9, 1), (0.08, 0.2, 0.75, 1, 0.7, 0.08))
    teeth = 1 - 0.2 * (np.arange(len(_T)) % 3 == 0)
    return strokes(GREEN, body * teeth, 0, 0, 0.97, 0.85, draw.uniform(-0.08, 0.08), 1)


def narrow(draw: Draw) -> Strokes:
    return strokes(GREEN, _LANCE, 0, 0, 0.97, 0.8, draw.uniform(-0.1, 0.1), 1)


def feathered(draw: Draw) -> Strokes:
    up, side = np.linspace(0.14, 0.66, 5)[:, None], np.array([-1, 1])
    length = np.sin(up * 3.1 + 0.35) * draw.uniform(0.44, 0.52, (5, 2))
    lobes = strokes(GREEN, _LANCE, 1j * up, side * 1.1, length, 0.14, -0.3 * side, up + 0.3)
    return lobes + strokes(GREEN, _LANCE, 0, 0, 0.97, 0.2, 0, 1)


def _palmate(draw: Draw, count: int, fan: float, width: float) -> Strokes:
    heading = np.linspace(-fan, fan, count) + draw.uniform(-0.06, 0.06, count)
    depth, lot = 1 - 0.15 * np.abs(heading), draw.random(count)
    length = 0.48 - 0.025 * heading**2
    fingers = strokes(GREEN, _LANCE[::-1], _CENTRE, heading, length, width, 0, depth, lot)
    return strokes(GREEN, _STALK, 0, 0, 0.52, 0.045) + fingers


def lobed(draw: Draw) -> Strokes:
    return _palmate(draw, 5, 1.6, 0.26)


def fingered(draw: Draw) -> Strokes:
    return _palmate(draw, 9, 2.4, 0.135)


def patch(draw: Draw) -> Strokes:
    return _dots(GREEN, _CENTRE, 0.6, 1, draw.random())
