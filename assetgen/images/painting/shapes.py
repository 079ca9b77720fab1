"""Shapes that ground is made of: plates, scattered things and ripples. All wrap round the tile.

Lengths are shares of the tile, so `size` changes only the resolution.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import BAND_PIXELS, Array, bands, first_at, wrapped
from assetgen.images.noise.fractal import noise


def swell(rng: Random, name: str, size: int, frequency: int, octaves: int = 3) -> Array:
    """Smooth noise in -1..1."""
    return noise(rng.child(name), size, frequency=frequency, octaves=octaves) * 2 - 1


@dataclass(frozen=True)
class Plates:
    level: Array
    """One number in -1..1 for each plate."""
    slope: Array
    """A plane through each plate's centre, tilted its own way."""
    rim: Array
    """Distance to the plate's edge."""

    def __getitem__(self, rows: slice) -> "Plates":
        return Plates(self.level[rows], self.slope[rows], self.rim[rows])


def plates(rng: Random, columns: int, rows: int, warp: tuple[Array, Array]) -> Plates:
    """Voronoi cells, looked up at each pixel moved by `warp`, which is (across, down)."""
    size = len(warp[0])
    stream = rng.stream("plates")
    jitter = 0.05 + 0.9 * stream.random((2, rows, columns), np.float32)
    traits = stream.random((3, rows * columns), np.float32) * 2 - 1
    # For each cell, the nine points in and around it, measured from its corner.
    steps = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
    cells = np.arange(rows * columns).reshape(rows, columns)
    around = np.stack([np.roll(cells, (-down, -across), (0, 1)).ravel() for across, down in steps])
    points = jitter.reshape(2, -1)[:, around] + np.array(steps, np.float32).T[..., None]
    # From each of a cell's points to all nine.
    dx, dy = (points[:, :, None] - points[:, None]).reshape(2, 9, -1)
    apart = np.hypot(dx * columns, dy * rows)
    is_same, spans = apart == 0, 2 * apart + 1e-6

    centres = (np.arange(size, dtype=np.float32) + 0.5) / size
    level, slope, rim = np.empty((3, size, size), np.float32)
    for band in bands(size, size * 9):
        x, y = (centres + warp[0][band]) * columns, (centres[band, None] + warp[1][band]) * rows
        column, row = np.floor(x), np.floor(y)
        cell = wrapped(row.astype(np.intp), rows) * columns
        cell += wrapped(column.astype(np.intp), columns)
        within = np.array([x - column, y - row])
        offsets = points.take(cell, 2)
        offsets -= within[:, None]
        offsets *= offsets
        squares = offsets[0] + offsets[1]
        least = squares.min(axis=0)
        nearest = first_at(squares, least) * cells.size + cell
        squares -= least
        squares += is_same.take(nearest, 1)
        squares /= spans.take(nearest, 1)
        rim[band] = squares.min(axis=0)
        x, y = points.reshape(2, -1).take(nearest, 1) - within
        level[band], lean, dip = traits.take(around.take(nearest), 1)
        slope[band] = lean * x / columns + dip * y / rows
    return Plates(level, slope, rim)


# A thing's height, 0 or less outside it, from its own x and y in -1..1 and its number in 0..1.
Profile = Callable[[Array, Array, Array], Array]


def scatter(
    rng: Random,
    size: int,
    count: int,
    radii: tuple[float, float],
    profile: Profile,
    pile: float = 0,
) -> tuple[Array, Array]:
    """The height of the topmost thing at each pixel, and that thing's number in 0..1.

    Things lie up to `pile` radii above the ground, so that they overlap and do not just merge.
    """
    x, y, turn, scale, number, lift = rng.stream("things").random((6, count, 1, 1), np.float32)
    radius = radii[0] + (radii[1] - radii[0]) * scale**2
    reach = int(radii[1] * size + 1)
    steps = np.arange(-reach, reach + 1, dtype=np.int32)
    cos, sin = (wave(turn * 2 * np.pi) / (radius * size) for wave in (np.cos, np.sin))
    # The height goes in the high bits and the number in the low ones: one maximum finds both.
    top: Array = np.zeros(size * size, np.int32)
    unit = radii[1] * (1 + pile) / 2**21
    batch = max(1, BAND_PIXELS // len(steps) ** 2)
    for start in range(0, count, batch):
        these = slice(start, start + batch)
        column = (x[these] * size).astype(np.int32) + steps
        row = (y[these] * size).astype(np.int32) + steps[:, None]
        dx = column.astype(np.float32) + 0.5 - x[these] * size
        dy = row.astype(np.float32) + 0.5 - y[these] * size
        along, across = dx * cos[these] + dy * sin[these], dy * cos[these] - dx * sin[these]
        height = np.maximum(profile(along, across, number[these]), 0)
        steps_up = ((height + lift[these] * pile) * radius[these] / unit).astype(np.int32)
        packed = (steps_up << 8 | (number[these] * 255).astype(np.int32)) * (height > 0)
        np.maximum.at(top, (row % size * size + column % size).ravel(), packed.ravel())
    top = top.reshape(size, size)
    return (top >> 8).astype(np.float32) * unit, (top & 255).astype(np.float32) / 255


def ripples(rng: Random, size: int, count: int, wander: float) -> tuple[Array, Array]:
    """About `count` crests that wander and fork: the phase in 0..1, and a strength in 0..1.

    The phase is that of a narrow band of waves. Crests fork where the waves cancel out, and the
    strength falls to zero there.
    """
    down, across = np.mgrid[-3:4, -6:7]
    draw = rng.stream("ripples").normal(size=(2, *down.shape))
    weights = (draw[0] + 1j * draw[1]) * np.exp(-((down / 2) ** 2) - (across / 3.5) ** 2)
    weights *= wander / np.linalg.norm(weights)
    weights[3, 6] = 1
    turns = 2j * np.pi * (np.arange(size) + 0.5) / size
    rows = np.exp(np.outer(turns, down[:, 0] + count)) @ weights
    columns = np.exp(np.outer(across[0] + count // 4, turns))
    wave = rows.astype(np.complex64) @ columns.astype(np.complex64)
    return np.angle(wave) / (2 * np.pi) + 0.5, np.tanh(np.abs(wave) ** 2 * 4)


def blurred(field: Array, radius: float) -> Array:
    """Blurs a tile with two box filters along each axis."""
    reach = round(radius * len(field))
    width = 2 * reach + 1
    for _ in range(4 if reach else 0):
        turned = np.empty_like(field.T, order="C")
        for rows in bands(*field.shape):
            sums = np.pad(field[rows], ((0, 0), (reach + 1, reach)), "wrap").cumsum(axis=1)
            turned[:, rows] = ((sums[:, width:] - sums[:, :-width]) / width).T
        field = turned
    return field


def relief(height: Array, radius: float) -> Array:
    """A curvature map: towards 1 on ridges and -1 in hollows of about that radius."""
    rise = height - blurred(height, radius)
    return np.tanh(rise / (2 * rise.std() + 1e-9))
