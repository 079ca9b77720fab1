"""Perlin and Worley noise, on lattices that wrap round the tile."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from assetgen.core.arrays import Array

BAND_ROWS = 32
_SECTION_BANDS = 32


@dataclass(frozen=True)
class Octave:
    """One layer of fractal noise."""

    stream: "np.random.Generator"
    rows: int
    columns: int
    """Noise cells down and across the tile."""
    amplitude: float


def perlin(octaves: list[Octave], size: int) -> Array:
    field = np.empty((size, size), np.float32)
    tops = iter(range(0, size, BAND_ROWS))
    for weights, lines, table in perlin_factors(octaves, size):
        for band_weights, band_lines, top in zip(weights, lines, tops, strict=False):
            band = field[top : top + BAND_ROWS]
            np.matmul(band_weights[: len(band)], table.take(band_lines, axis=0), out=band)
    return field


def perlin_factors(octaves: list[Octave], size: int) -> Iterator[tuple[Array, Array, Array]]:
    """Perlin noise is separable, so a band of rows is one matrix product for all octaves.

    This gives `weights`, `lines` and `table` for some bands at a time. Band `i` of those is
    `weights[i] @ table[lines[i]]`.
    """
    # A whole number of bands, so that every band's weights have one shape.
    height = -(-size // BAND_ROWS) * BAND_ROWS
    for section in zip(*(_perlin_sections(each, size, height) for each in octaves), strict=True):
        weights, wanted, profiles = zip(*section, strict=True)
        starts = accumulate(map(len, profiles), initial=0)
        lines = [each + start for each, start in zip(wanted, starts, strict=False)]
        yield np.concatenate(weights, 2), np.concatenate(lines, 1), np.concatenate(profiles)


def _perlin_sections(octave: Octave, size: int, height: int) -> Iterator[tuple[Array, ...]]:
    """For some bands at a time: their rows' weights, the profiles these are for, and all profiles.

    A lattice row has two profiles across the tile: its gradients' parts along the row and down.
    """
    angle = octave.stream.random((octave.rows, octave.columns), np.float32) * np.float32(2 * np.pi)
    # Gradient noise is zero on its lattice. Unshifted, all octaves would share those zeros.
    row, dy = _cells(octave.rows, size, octave.stream.random(), height)
    column, dx = _cells(octave.columns, size, octave.stream.random())
    widths = np.bincount(column)
    corners = np.arange(len(widths) + 1) % octave.columns
    fx, fy = _fade(dx), _fade(dy)
    left_share = np.array([(1 - fx) * dx, 1 - fx])
    right_share = np.array([fx * (dx - 1), fx])
    shares = np.array([1 - fy, (1 - fy) * dy, fy, fy * (dy - 1)]) * np.float32(octave.amplitude)

    first = row[::BAND_ROWS]
    local = row - first.repeat(BAND_ROWS)
    span = local.max() + 2
    weights = np.zeros((height, 2 * span), np.float32)
    weights.ravel()[2 * (np.arange(height) * span + local) + np.arange(4)[:, None]] = shares
    weights = weights.reshape(len(first), BAND_ROWS, -1)

    for start in range(0, len(first), _SECTION_BANDS):
        section = slice(start, start + _SECTION_BANDS)
        tops = first[section]
        angles = angle.take(np.arange(tops[0], tops[-1] + span), axis=0, mode="wrap")[:, corners]
        gradient = np.stack([np.cos(angles), np.sin(angles)], axis=1)
        profiles, right = gradient[..., :-1].repeat(widths, 2), gradient[..., 1:].repeat(widths, 2)
        profiles *= left_share
        right *= right_share
        profiles += right
        wanted = 2 * (tops - tops[0])[:, None] + np.arange(2 * span)
        yield weights[section], wanted, profiles.reshape(-1, size)


def worley(octaves: list[Octave], size: int) -> Array:
    """Worley noise: bright at scattered points, and darker with distance from the nearest."""
    field = np.zeros((size, size), np.float32)
    for octave in octaves:
        points = scattered(octave.stream, octave.rows, octave.columns)
        for rows, squares in distances_to(points, size):
            field[rows] -= np.sqrt(squares.min(axis=0)) * np.float32(octave.amplitude)
    return field


def scattered(stream: "np.random.Generator", rows: int, columns: int) -> Array:
    """(2, rows, columns): how far across and down its cell each cell's point lies."""
    # Points keep off their cell's rim, so that the nearest is always among the nine.
    return 0.1 + 0.8 * stream.random((2, rows, columns), np.float32)


def distances_to(
    points: Array, size: int, scales: Array | None = None
) -> Iterator[tuple[slice, Array]]:
    """For bands of rows, the (9, rows, size) squared distances in cells to the points around.

    Each is multiplied by its point's entry in `scales`, if that is given.
    """
    _, down_count, across_count = points.shape
    row, dy = _cells(down_count, size)
    column, dx = _cells(across_count, size)
    steps = np.array([-1, 0, 1], np.float32)
    columns = (column + np.arange(-1, 2)[:, None]) % across_count
    edges = np.searchsorted(row, np.arange(down_count + 1))
    for cell in range(down_count):
        around = range(cell - 1, cell + 2)
        x, y = points.take(around, axis=1, mode="wrap").take(columns, axis=2)
        if scales is not None:
            scale = (
                scales.take(around, axis=0, mode="wrap").take(columns, axis=1).reshape(9, 1, size)
            )
        across = np.square(x + steps[:, None] - dx).reshape(9, 1, size)
        down = (y + steps[:, None, None]).reshape(9, 1, size)
        for top in range(edges[cell], edges[cell + 1], 8):
            rows = slice(top, min(top + 8, edges[cell + 1]))
            squares = down - dy[rows, None]
            squares *= squares
            squares += across
            if scales is not None:
                squares *= scale
            yield rows, squares


def _cells(cells: int, size: int, shift: float = 0.0, count: int = 0) -> tuple[Array, Array]:
    """Each pixel centre's cell, and how far through that cell it lies. `count` may pass `size`."""
    position = (np.arange(count or size) + 0.5) * cells / size + shift
    cell = position.astype(np.intp)
    return cell, (position - cell).astype(np.float32)


def _fade(t: Array) -> Array:
    return t * t * t * (t * (t * 6 - 15) + 10)
