"""Finds exactly which triangles lie straight above or below each of many points."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from assetgen.core.arrays import Array, bands, batches, runs
from assetgen.nature.planting.plan_grid import PlanGrid


class Crossings(NamedTuple):
    points: Array
    triangles: Array
    gaps: Array
    """The triangle's height over the point."""
    on_edge: Array


class Columns:
    """Triangles, listed under each cell of a plan that their boxes touch."""

    def __init__(self, corners: Array, low: Array, high: Array) -> None:
        """`low` and `high` bound the points that will be asked about."""
        across = 1024
        while True:
            self._grid = PlanGrid.over(low, high, across, finest=0)
            top, left, bottom, right = self._grid.boxes(corners)
            counts = (bottom - top).astype(np.int64) * (right - left)
            if counts.sum() <= 50_000 + 12 * len(corners) or across == 1:
                break
            across //= 2
        faces = np.arange(len(corners), dtype=np.int32).repeat(bottom - top)
        widths = (right - left)[faces]
        cells = runs(runs(top, bottom - top) * self._grid.shape[1] + left[faces], widths)
        # Sorting both as one number is far faster than a stable `argsort`.
        self._faces = np.sort(cells.astype(np.int64) << 32 | faces.repeat(widths)) & 0xFFFFFFFF
        self._counts = np.bincount(cells, minlength=self._grid.size)
        self._starts = np.cumsum(self._counts) - self._counts
        self._planes = np.empty((9, len(corners)))
        for some in bands(len(corners), 18):
            a, b, c = corners[some].transpose(1, 2, 0).astype(np.float64, order="C")
            (bx, by, bz), (cx, cy, cz) = b - a, c - a
            twice = bx * cz - bz * cx
            inverse = np.array([cz, -cx, -bz, bx]) / np.where(twice == 0, np.nan, twice)
            self._planes[:, some] = np.concatenate([a, inverse, [by, cy]])

    def crossings(self, points: Array) -> Iterator[Crossings]:
        """Where upright lines through (3, n) points meet the triangles, in batches."""
        rows, columns = self._grid.cells(points[0], points[2])
        cells = rows * self._grid.shape[1] + columns
        counts = self._counts[cells]
        for some in batches(counts):
            which = np.arange(some.start, some.stop).repeat(counts[some])
            faces = self._faces[runs(self._starts[cells[some]], counts[some])]
            plane = self._planes.take(faces, axis=1)
            x, y, z = points.take(which, axis=1) - plane[:3]
            u, v = plane[3] * x + plane[4] * z, plane[5] * x + plane[6] * z
            inside = np.minimum(np.minimum(u, v), 1 - u - v)
            hit = np.flatnonzero(inside >= -1e-9)
            gaps = plane[7] * u + plane[8] * v - y
            yield Crossings(which[hit], faces[hit], gaps[hit], inside[hit] < 1e-5)
