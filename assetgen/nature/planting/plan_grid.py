"""A level seen from above: a grid of square cells, and triangles drawn on it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assetgen.bakes.raster import along_lines, rasterise
from assetgen.core.arrays import Array, bands


@dataclass(frozen=True)
class PlanGrid:
    """Rows run along +Z and columns along +X. A cell's values are those at its centre."""

    x: float
    z: float
    """The corner with the least X and Z."""
    cell: float
    """Metres."""
    shape: tuple[int, int]

    @classmethod
    def over(cls, low: Array, high: Array, most_across: int, finest: float = 1 / 16) -> "PlanGrid":
        """Covers a box, with a cell to spare all round.

        Cells are a power of two wide and line up with the origin, so they stay where they are
        when the box changes a little.
        """
        extent = max(float((high - low)[::2].max()), 1e-9)
        cell = max(2.0 ** np.ceil(np.log2(extent / most_across)), finest)
        first, last = np.floor(low[::2] / cell) - 1, np.floor(high[::2] / cell) + 1
        columns, rows = (last - first + 1).astype(int).tolist()
        return cls(float(first[0]) * cell, float(first[1]) * cell, float(cell), (rows, columns))

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    def cells(self, x: Array, z: Array) -> tuple[Array, Array]:
        """The row and column of each place, or of the nearest cell for one outside."""
        return (
            ((z - self.z) / self.cell).clip(0, self.shape[0] - 1).astype(np.int32),
            ((x - self.x) / self.cell).clip(0, self.shape[1] - 1).astype(np.int32),
        )

    def centres(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        return self.x + (columns + 0.5) * self.cell, self.z + (rows + 0.5) * self.cell

    def sample(self, values: Array, x: Array, z: Array) -> Array:
        """A map's values between its cells' centres."""
        from scipy.ndimage import map_coordinates

        at = [(z - self.z) / self.cell - 0.5, (x - self.x) / self.cell - 0.5]
        return np.asarray(map_coordinates(values, at, order=1, mode="nearest"))

    def drawn(self, corners: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Batches of the flat cell index, triangle and height where (n, 3, 3) corners lie."""
        rows, columns = self.shape
        flat = (corners[..., ::2] - (self.x, self.z)) / (columns * self.cell, rows * self.cell)
        for found in rasterise(flat, columns, rows) if len(corners) else ():
            if len(found):
                yield found.pixel, found.triangle, found.interpolated(corners[..., 1:2])[0]

    def highest(self, corners: Array) -> tuple[Array, Array]:
        """Maps of the top height and its triangle, with -inf and -1 where there is none."""
        tops, faces = np.full(self.size, -np.inf, np.float32), np.full(self.size, -1, np.int32)
        for cells, triangles, heights in self.drawn(corners):
            np.maximum.at(tops, cells, heights)
            on_top = heights == tops[cells]
            faces[cells[on_top]] = triangles[on_top]
        return tops.reshape(self.shape), faces.reshape(self.shape)

    def highest_edges(self, corners: Array) -> Array:
        """A map of the top height of the edges, as walls and posts cover no cell's centre."""
        tops = np.full(self.size, -np.inf, np.float32)
        for first in range(0, len(corners), 4096):
            some = corners[first : first + 4096]
            starts, spans = some.reshape(-1, 3), (np.roll(some, 1, axis=1) - some).reshape(-1, 3)
            lengths = np.maximum(*np.abs(spans.T[::2])) / self.cell
            counts = np.minimum(lengths, 2 * max(self.shape)).astype(np.int64) + 1
            for _, (x, y, z) in along_lines(starts, spans, counts):
                rows, columns = self.cells(x, z)
                np.maximum.at(tops, rows * self.shape[1] + columns, y.astype(np.float32))
        return tops.reshape(self.shape)

    def boxes(self, corners: Array) -> tuple[Array, Array, Array, Array]:
        """Each triangle's first row and column, and those one past its last."""
        a, b, c = corners.transpose(1, 2, 0)[:, ::2]
        top, left = self.cells(*np.minimum(np.minimum(a, b), c))
        bottom, right = self.cells(*np.maximum(np.maximum(a, b), c))
        return top, left, bottom + 1, right + 1

    def touched(self, corners: Array) -> Array:
        """A map of the cells that lie in the box round any of the triangles."""
        top, left, bottom, right = self.boxes(corners)
        steps = np.zeros(np.add(self.shape, 1), np.int32)
        for at, step in (((top, left), 1), ((top, right), -1), ((bottom, left), -1)):
            np.add.at(steps, at, np.int32(step))
        np.add.at(steps, (bottom, right), np.int32(1))
        return steps.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0

    def touching(self, corners: Array, marked: Array) -> Array:
        """Whether the box round each triangle holds a marked cell."""
        top, left, bottom, right = self.boxes(corners)
        sums = np.pad(marked.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        return sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] > 0

    def distances(self, marked: Array) -> Array:
        """A map of metres to the edge of the marked cells, negative inside them."""
        if not marked.any() or marked.all():
            return np.full(self.shape, -1e9 if marked.any() else 1e9, np.float32)
        cells = _to_nearest(marked) - 0.5
        # The nearest unmarked cell is never more than one outside the box round the marked ones.
        used = (np.flatnonzero(marked.any(axis=axis)) for axis in (1, 0))
        box = tuple(slice(max(each[0] - 1, 0), each[-1] + 2) for each in used)
        np.copyto(cells[box], 0.5 - _to_nearest(~marked[box]), where=marked[box])
        return cells * np.float32(self.cell)


def _to_nearest(marked: Array) -> Array:
    """A map of the distance, in cells, to the nearest marked one."""
    from scipy.ndimage import distance_transform_edt

    # SciPy's own distances pass through several whole maps of doubles.
    nearest = distance_transform_edt(~marked, return_distances=False, return_indices=True)
    rows, columns = (np.arange(side, dtype=np.int32) for side in marked.shape)
    cells = np.empty(marked.shape, np.float32)
    for band in bands(len(rows), 4 * len(columns)):
        down, across = nearest[0, band] - rows[band, None], nearest[1, band] - columns
        np.sqrt((down * down + across * across).astype(np.float32), out=cells[band])
    return cells


def widened(marked: Array) -> Array:
    """A map of the marked cells and their eight neighbours."""
    padded = np.pad(marked, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
