"""Which of a field's records a pass has to draw. field.glsl then decides copy by copy."""

import numpy as np

from assetgen.asset import Scatter
from assetgen.asset.bounds import chunk_bounds
from assetgen.asset.detail import Detail, chunk_spans
from assetgen.core.arrays import Array


class Chunks:
    def __init__(self, scatter: Scatter) -> None:
        starts = scatter.instances.chunk_starts
        self.starts, self.counts = starts[:-1], np.diff(starts)
        self.low, self.high = scatter.instances.spread.boxes.astype(float).swapaxes(0, 1)
        """The corners of the box round each chunk's roots."""
        self.bounds = chunk_bounds(scatter)
        self._measured = (b"", np.empty(0))

    def distances(self, eye: Array) -> Array:
        """(2, chunks): to the nearest and the furthest root that each chunk could hold."""
        if self._measured[0] != (key := eye.tobytes()):
            below, above = self.low - eye, eye - self.high
            nearest = np.maximum(np.maximum(below, above), 1e-3)
            gaps = np.array([nearest, np.minimum(below, above)])
            self._measured = key, np.sqrt((gaps * gaps) @ (1, 1, 1))
        return self._measured[1]

    def in_view(self, view_projection: Array, sweep: Array | float = 0.0) -> Array:
        """Whether each chunk, dragged along its `sweep`, may touch the picture."""
        planes = view_projection[3] + np.concatenate([view_projection[:3], -view_projection[:3]])
        low = self.bounds[:, 0] + np.minimum(sweep, 0)
        high = self.bounds[:, 1] + np.maximum(sweep, 0)
        normals = planes[:, :3].T
        inmost = high @ np.maximum(normals, 0) + low @ np.minimum(normals, 0) + planes[:, 3]
        return (inmost >= 0).all(axis=1)

    def spans(
        self, chosen: Array, eye: Array, detail: Detail, levels: int, shadows: bool
    ) -> list[Array]:
        """For each level, rows of (first, end, chunk's first, chunk's count), nearest first."""
        if not chosen.any():
            return [np.empty((0, 4), np.int32)] * levels
        nearest, furthest = self.distances(eye)
        order = np.flatnonzero(chosen)[np.argsort((nearest + furthest)[chosen])]
        nearest, furthest = nearest[order], furthest[order]
        starts, counts = self.starts[order], self.counts[order]
        spans = chunk_spans(nearest, furthest, counts, detail, levels, shadows)
        rows = np.empty((levels, len(order), 4), np.int32)
        rows[..., :2], rows[..., 2], rows[..., 3] = spans + starts[:, None], starts, counts
        return [each[each[:, 1] > each[:, 0]] for each in rows]


def batches(spans: Array, size: int) -> Array:
    """The spans cut into rows of at most `size` records."""
    counts = -((spans[:, 0] - spans[:, 1]) // size)
    rows = spans.repeat(counts, axis=0)
    rows[:, 0] += size * (np.arange(len(rows)) - (counts.cumsum() - counts).repeat(counts))
    return rows
