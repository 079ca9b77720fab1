"""Perlin and Worley noise, on lattices that wrap round the tile."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import Array, runs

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
    angles = [each.stream.random((each.rows, each.columns), np.float32) for each in octaves]
    # Gradient noise is zero on its lattice. Unshifted, all octaves would share those zeros.
    facts = [(each.rows, each.columns, *each.stream.random(2), each.amplitude) for each in octaves]
    rows, columns, lower, further, amplitudes = np.array(facts).T[..., None]
    (row, dy), (column, dx) = _cells(rows, size, lower, height), _cells(columns, size, further)
    fx, fy = _fade(dx), _fade(dy)
    across = np.array([[(1 - fx) * dx, 1 - fx], [fx * (dx - 1), fx]])
    down = np.array([1 - fy, (1 - fy) * dy, fy, fy * (dy - 1)]) * amplitudes.astype(np.float32)

    # A band reads `spans` rows of each octave's lattice, from `first` on.
    first = row[:, ::BAND_ROWS]
    local = row - first.repeat(BAND_ROWS, axis=1)
    spans = local.max(axis=1) + 2
    starts = (spans.cumsum() - spans)[:, None] + np.arange(height) * spans.sum()
    weights = np.zeros((height // BAND_ROWS, BAND_ROWS, 2 * spans.sum()), np.float32)
    weights.ravel()[2 * (starts + local) + np.arange(4)[:, None, None]] = down
    within = runs(np.zeros_like(spans), 2 * spans)
    for start in range(0, len(weights), _SECTION_BANDS):
        tops = first[:, start : start + _SECTION_BANDS]
        counts = tops[:, -1] + spans - tops[:, 0]
        ends = counts.cumsum()
        table = np.empty((ends[-1], 2, size), np.float32)
        for number, (angle, top, count) in enumerate(zip(angles, tops[:, 0], counts, strict=True)):
            turns = angle.take(np.arange(top, top + count), axis=0, mode="wrap")
            out = table[ends[number] - count : ends[number]]
            _profiles(turns, column[number], across[:, :, number], out)
        lines = 2 * (tops.T + ends - counts - tops[:, 0]).repeat(2 * spans, axis=1) + within
        yield weights[start : start + _SECTION_BANDS], lines, table.reshape(-1, size)


def _profiles(turns: Array, column: Array, shares: Array, out: Array) -> None:
    """Two lines across the tile for each row of a lattice: its gradients' parts along and down."""
    widths = np.bincount(column)
    angles = turns.take(np.arange(len(widths) + 1), axis=1, mode="wrap") * np.float32(2 * np.pi)
    gradient = np.array([np.cos(angles), np.sin(angles)]).swapaxes(0, 1)
    np.multiply(gradient[..., :-1].repeat(widths, 2), shares[0], out=out)
    right = gradient[..., 1:].repeat(widths, 2)
    right *= shares[1]
    out += right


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


def _cells(
    cells: Array | int, size: int, shift: Array | float = 0.0, count: int = 0
) -> tuple[Array, Array]:
    """Each pixel centre's cell, and how far through that cell it lies. `count` may pass `size`."""
    position = (np.arange(count or size) + 0.5) * cells / size + shift
    cell = position.astype(np.intp)
    return cell, (position - cell).astype(np.float32)


def _fade(t: Array) -> Array:
    return t * t * t * (t * (t * 6 - 15) + 10)
