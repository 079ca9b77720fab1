"""Voronoi cells that wrap round the tile. Lengths are shares of the tile."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands, first_at, wrapped

# A cell is cut into patches, this many along each side at most. With fewer than the least, too
# many would straddle an edge for a table of them to save time.
_MOST_PATCHES, _LEAST_PATCHES = 32, 8
_PIXELS_A_PATCH = 24


class Plates(NamedTuple):
    level: Array
    """One number in -1..1 for each plate."""
    slope: Array
    """A plane through each plate's centre, tilted its own way."""
    rim: Array
    """Distance to the plate's edge."""


class Voronoi:
    """Cells in a grid of `columns` and `rows`, for a tile of `size` pixels."""

    def __init__(self, rng: Random, columns: int, rows: int, size: int) -> None:
        self._lattice = _Lattice(rng, columns, rows)
        patches = min(int(size / (_PIXELS_A_PATCH * columns * rows) ** 0.5), _MOST_PATCHES)
        self._table = self._lattice.table(patches) if patches >= _LEAST_PATCHES else None
        self._centres = (np.arange(size, dtype=np.float32) + 0.5) / size

    def at(self, rows: slice, across: Array, down: Array) -> Plates:
        """The plates at the pixels of some rows, each moved by `across` and `down`."""
        places = np.empty((2, *across.shape), np.float32)
        np.add(self._centres, across, out=places[0])
        np.add(self._centres[rows, None], down, out=places[1])
        found = self._found(places.reshape(2, -1))
        return Plates(*(each.reshape(across.shape) for each in found))

    def _found(self, places: Array) -> Sequence[Array]:
        if (table := self._table) is None:
            return self._lattice.at(places)
        places -= np.floor(places)
        (x, y), (_, rows, columns) = places, table.shape
        patch = (y * (rows - 1)).astype(np.int32) * columns + (x * (columns - 1)).astype(np.int32)
        planes = table.reshape(len(table), -1).take(patch, axis=1, mode="wrap")
        across, down, values = planes[1:].reshape(3, 3, -1)
        across *= x
        down *= y
        values += across
        values += down
        slope, near, next_near = values
        found = planes[0], slope, np.minimum(near, next_near, out=near)
        # Beyond an edge of its patch's plate, a pixel is on another.
        strays = np.flatnonzero(near < 0)
        for plane, exact in zip(found, self._lattice.at(places.take(strays, axis=1)), strict=True):
            plane[strays] = exact
        return found


def plates(rng: Random, columns: int, rows: int, warp: tuple[Array, Array]) -> Plates:
    """A whole tile of Voronoi cells, with each pixel moved by `warp`, which is (across, down)."""
    size = len(warp[0])
    cells, found = Voronoi(rng, columns, rows, size), np.empty((3, size, size), np.float32)
    for band in bands(size, size * 8):
        found[:, band] = cells.at(band, warp[0][band], warp[1][band])
    return Plates(*found)


class _Lattice:
    """One plate's centre in each cell of a grid."""

    def __init__(self, rng: Random, columns: int, rows: int) -> None:
        stream, self._columns, self._rows = rng.stream("plates"), columns, rows
        self._counts = np.array([[columns], [rows]], np.float32)
        jitter = 0.05 + 0.9 * stream.random((2, rows, columns), np.float32)
        traits = stream.random((3, rows * columns), np.float32) * 2 - 1
        # For each cell, the nine points in and around it, measured from its corner.
        steps = np.array([(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)])
        row, column = np.divmod(np.arange(rows * columns), columns)
        around = (row + steps[:, 1:]) % rows * columns + (column + steps[:, :1]) % columns
        self._points = jitter.reshape(2, -1)[:, around] + steps.T[..., None].astype(np.float32)
        self._traits = traits[:, around.ravel()]
        # From each of a cell's points to all nine.
        dx, dy = (self._points[:, :, None] - self._points[:, None]).reshape(2, 9, -1)
        apart = np.hypot(dx * columns, dy * rows)
        self._is_same, self._spans = apart == 0, 2 * apart + 1e-6

    def at(self, places: Array) -> tuple[Array, Array, Array]:
        """The level, slope and rim at (2, n) places."""
        _, within, nearest, edges = self._nearest(places)
        x, y = (self._points.reshape(2, -1).take(nearest, 1) - within) / self._counts
        level, lean, dip = self._traits.take(nearest, 1)
        return level, lean * x + dip * y, edges.min(axis=0)

    def table(self, patches: int) -> Array:
        """For each patch, its plate's level, and three planes as (3, 3) factors of x, y and 1.

        The planes are the plate's slope, and the distances to its two nearest edges.
        """
        # One more of each, for places that round up to 1.
        shape = self._rows * patches + 1, self._columns * patches + 1
        places = (np.indices(shape, np.float32)[::-1].reshape(2, -1) + 0.5) / patches / self._counts
        cell, within, nearest, edges = self._nearest(places)
        points, each = self._points.reshape(2, -1), np.arange(len(cell))
        centre, traits = points.take(nearest, 1), self._traits.take(nearest, 1)
        values = [(traits[1:] * (centre - within) / self._counts).sum(axis=0)]
        gradients = [-traits[1:]]
        for _ in range(2):
            values.append(edges.min(axis=0))
            edge = first_at(edges, values[-1])
            other = points.take(edge * self._points.shape[2] + cell, 1)
            gradients.append(2 * (centre - other) * self._counts / self._spans[edge, nearest])
            edges[edge, each] = np.inf
        across, down = np.stack(gradients, axis=1)
        constants = np.array(values) - across * places[0] - down * places[1]
        return np.vstack([traits[0], across, down, constants]).reshape(-1, *shape)

    def _nearest(self, places: Array) -> tuple[Array, Array, Array, Array]:
        """Each place's cell, where it is in that, its nearest point, and (9, n) ways to edges."""
        places = places * self._counts
        corner = np.floor(places)
        within, (column, row) = places - corner, corner.astype(np.intp)
        cell = wrapped(row, self._rows) * self._columns + wrapped(column, self._columns)
        offsets = self._points.take(cell, 2)
        offsets -= within[:, None]
        offsets *= offsets
        squares = offsets[0] + offsets[1]
        least = squares.min(axis=0)
        nearest = first_at(squares, least) * self._points.shape[2] + cell
        squares -= least
        squares += self._is_same.take(nearest, 1)
        squares /= self._spans.take(nearest, 1)
        return cell, within, nearest, squares
