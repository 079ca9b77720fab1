"""Voronoi cells that wrap round the tile. Lengths are shares of the tile."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands, first_at, wrapped

# A cell is cut into patches, this many along each side at most. With fewer than the least, too
# many would straddle an edge for a table of them to save time.
_MOST_PATCHES, _LEAST_PATCHES = 32, 8
_PIXELS_A_PATCH = 24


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
    size, lattice = len(warp[0]), _Lattice(rng, columns, rows)
    patches = min(int(size / (_PIXELS_A_PATCH * columns * rows) ** 0.5), _MOST_PATCHES)
    table = lattice.table(patches) if patches >= _LEAST_PATCHES else None
    centres = (np.arange(size, dtype=np.float32) + 0.5) / size
    found = np.empty((3, size * size), np.float32)
    strays = []
    for band in bands(size, size * 8):
        places = np.array([centres + warp[0][band], centres[band, None] + warp[1][band]])
        places, start = places.reshape(2, -1), band.start * size
        window = found[:, start : band.stop * size]
        if table is None:
            window[:] = lattice.at(places)
            continue
        places -= np.floor(places)
        x, y = places
        column, row = np.floor(x * (columns * patches)), np.floor(y * (rows * patches))
        patch = (row * table.shape[2] + column).astype(np.intp)
        planes = table.reshape(len(table), -1).take(patch, axis=1, mode="wrap")
        window[0] = planes[0]
        across, down, values = planes[1:].reshape(3, 3, -1)
        across *= x
        down *= y
        values += across
        values += down
        slope, near, next_near = values
        window[1] = slope
        # Beyond an edge of its patch's plate, a pixel is on another.
        outside = np.flatnonzero(np.minimum(near, next_near, out=window[2]) < 0)
        strays.append((outside + start, places.take(outside, axis=1)))
    if strays:
        pixels, places = map(np.hstack, zip(*strays, strict=True))
        for some in bands(len(pixels), 16):
            found[:, pixels[some]] = lattice.at(places[:, some])
    return Plates(*found.reshape(3, size, size))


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
