"""Perlin and Worley noise, on lattices that wrap round the tile."""

from collections.abc import Iterator

import numpy as np

from assetgen.arrays import Array
from assetgen.textures.octave import Octave

_BAND_ROWS = 32


def perlin(octaves: list[Octave], size: int) -> Array:
    """Gradient noise is separable: a band of rows is one small matrix product for all octaves."""
    field = np.empty((size, size), np.float32)
    tops = range(0, size, _BAND_ROWS)
    for top, *factors in zip(tops, *(_perlin_bands(each, size) for each in octaves), strict=True):
        weights, profiles = zip(*factors, strict=True)
        np.matmul(np.hstack(weights), np.vstack(profiles), out=field[top : top + _BAND_ROWS])
    return field


def _perlin_bands(octave: Octave, size: int) -> Iterator[tuple[Array, Array]]:
    """For each band: the lattice rows that it touches, and each pixel row's weights on them."""
    angle = octave.stream.random((octave.rows, octave.columns), np.float32) * np.float32(2 * np.pi)
    # Gradient noise is zero on its lattice. Unshifted, all octaves would share those zeros.
    row, dy = _cells(octave.rows, size, octave.stream.random())
    column, dx = _cells(octave.columns, size, octave.stream.random())
    left, right = column % octave.columns, (column + 1) % octave.columns
    fx, fy = _fade(dx), _fade(dy)
    near = np.stack([1 - fy, (1 - fy) * dy], axis=1) * np.float32(octave.amplitude)
    far = np.stack([fy, fy * (dy - 1)], axis=1) * np.float32(octave.amplitude)
    left_share = np.stack([(1 - fx) * dx, 1 - fx])
    right_share = np.stack([fx * (dx - 1), fx])

    touched, profiles = (0, 0), np.empty(0)
    for top in range(0, size, _BAND_ROWS):
        band = slice(top, top + _BAND_ROWS)
        local = row[band] - row[top]
        if touched != (touched := (row[top], row[band][-1] + 2)):
            angles = angle.take(range(*touched), axis=0, mode="wrap")
            gradient = np.stack([np.cos(angles), np.sin(angles)], axis=1)
            profiles = gradient.take(left, 2) * left_share + gradient.take(right, 2) * right_share
        weights = np.zeros((len(local), len(profiles), 2), np.float32)
        weights[np.arange(len(local)), local] = near[band]
        weights[np.arange(len(local)), local + 1] = far[band]
        yield weights.reshape(len(local), -1), profiles.reshape(-1, size)


def worley(octaves: list[Octave], size: int) -> Array:
    """Bright at scattered points, falling off with the distance to the nearest one."""
    field = np.zeros((size, size), np.float32)
    for octave in octaves:
        for rows, squares in neighbour_distances(octave, size):
            field[rows] -= np.sqrt(squares.min(axis=0)) * np.float32(octave.amplitude)
    return field


def neighbour_distances(octave: Octave, size: int) -> Iterator[tuple[slice, Array]]:
    """For bands of rows, the (9, rows, size) squared distances in cells to the points around."""
    return distances_to(scattered(octave.stream, octave.rows, octave.columns), size)


def scattered(stream: "np.random.Generator", rows: int, columns: int) -> Array:
    """(2, rows, columns): how far across and down its cell each cell's point lies."""
    # Points keep off their cell's rim, so that the nearest is always among the nine.
    return 0.1 + 0.8 * stream.random((2, rows, columns), np.float32)


def distances_to(
    points: Array, size: int, scales: Array | None = None
) -> Iterator[tuple[slice, Array]]:
    """As `neighbour_distances`, with each point's squared distances times its own scale."""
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


def _cells(cells: int, size: int, shift: float = 0.0) -> tuple[Array, Array]:
    """Each pixel centre's cell, and how far through that cell it lies."""
    cell, fraction = np.divmod((np.arange(size) + 0.5) * cells / size + shift, 1)
    return cell.astype(np.intp), fraction.astype(np.float32)


def _fade(t: Array) -> Array:
    return t * t * t * (t * (t * 6 - 15) + 10)
