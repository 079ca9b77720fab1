"""Where an impostor's pictures are taken from, and what they span. impostor.glsl repeats it."""

import math
from typing import NamedTuple

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, mix
from assetgen.effects.impostor.effect import VIEWS

# Room round the plant for filtering, as a share of its size.
_MARGIN = 0.015
_ELEVATIONS = np.radians(np.arange(10, 90, 10))


class Framing(NamedTuple):
    """The controls of `Impostor` with these names."""

    centre: tuple[float, float, float]
    extent: tuple[float, float]
    squareness: float
    cell: tuple[float, float]


def axes_of(column: int, row: int) -> Array:
    """The picture's right, its down, and the direction that it is taken from, as rows."""
    x, z = (column + row) / (VIEWS - 1) - 1, (column - row) / (VIEWS - 1)
    up = 1 - abs(x) - abs(z)
    elevation, azimuth = math.pi / 4 * up * (1 + up), math.atan2(x, z)
    x, y, z, level = math.sin(azimuth), math.sin(elevation), math.cos(azimuth), math.cos(elevation)
    return np.array([(z, 0, -x), (y * x, -level, y * z), (level * x, y, level * z)], np.float32)


def framed(points: Array, longest: int, step: int) -> tuple[Framing, int, int]:
    """The framing of (n, 3) points, and a picture's width and height in square texels.

    Those are multiples of `step`, and the height is `longest`.
    """
    low, high = points.min(axis=0).astype(float), points.max(axis=0).astype(float)
    centre, margin = (low + high) / 2, _MARGIN * float((high - low).max())
    x, y, z = (points - centre).T
    aside, above = np.hypot(x, z) + margin, np.abs(y) + margin
    radius, half_height = float(aside.max()), float(above.max())
    sines, cosines = np.sin(_ELEVATIONS), np.cos(_ELEVATIONS)
    needed = (np.outer(sines, aside) + np.outer(cosines, above)).max(axis=1)
    ellipsoid = np.hypot(radius * sines, half_height * cosines)
    cylinder = radius * sines + half_height * cosines
    squareness = float(((needed - ellipsoid) / (cylinder - ellipsoid)).max().clip(0, 1))
    tallest = max(float(mix(ellipsoid, cylinder, squareness).max()), radius, half_height)
    texel = 2 * tallest / longest
    width = min(int(np.ceil(2 * radius / texel / step)) * step, longest)
    x, y, z = centre.tolist()
    cell = (width * texel, longest * texel)
    return Framing((x, y, z), (radius, half_height), squareness, cell), width, longest


def card(framing: Framing, cell: tuple[int, int]) -> Mesh:
    """An upright quad with a picture from the horizon. Its normals are the plant's Y axis."""
    right, down, _ = axes_of(*cell)
    signs = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)])
    corners = signs * framing.extent
    return Mesh(
        corners @ (right, down) + framing.centre,
        [(0, 1, 2), (0, 2, 3)],
        np.tile(-down, (4, 1)),
        (corners / framing.cell + 0.5 + cell) / VIEWS,
    )
