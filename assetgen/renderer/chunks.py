"""Which of a field's records a pass has to draw. field.glsl then decides copy by copy."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Scatter
from assetgen.asset.bounds import chunk_bounds
from assetgen.core.arrays import Array

# As in field.glsl.
FEWEST_KEPT, ALL_KEPT = 1 / 16, 4 / 3


@dataclass(frozen=True)
class Detail:
    """Where a field gets simpler, in metres from the eye, and the limits on the share kept."""

    detail_distance: float
    fine_distance: float
    shadow_distance: float
    least_kept: float = FEWEST_KEPT
    most_kept: float = ALL_KEPT


class Chunks:
    def __init__(self, scatter: Scatter) -> None:
        starts = scatter.instances.chunk_starts
        self.starts, self.counts = starts[:-1], np.diff(starts)
        self.low, self.high = scatter.instances.spread.boxes.astype(float).swapaxes(0, 1)
        """Round each chunk's roots."""
        self.bounds = chunk_bounds(scatter)

    def distances(self, eye: Array) -> Array:
        """(2, chunks): to the nearest and the furthest root that each chunk could hold."""
        below, above = self.low - eye, eye - self.high
        gaps = np.array([np.maximum(np.maximum(below, above), 1e-3), np.minimum(below, above)])
        return np.sqrt((gaps * gaps) @ np.ones(3))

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
        nearest, furthest = self.distances(eye)
        order = np.flatnonzero(chosen)[np.argsort((nearest + furthest)[chosen])]
        nearest, furthest = nearest[order], furthest[order]
        starts, counts = self.starts[order], self.counts[order]
        kept = np.clip(detail.fine_distance / nearest, detail.least_kept, detail.most_kept)
        kept = np.minimum(kept, 1)
        if shadows:
            kept *= np.clip(3 - 3 * nearest / detail.shadow_distance, 0, 1)
        doublings = np.log2(np.array([nearest, furthest]) / detail.detail_distance)
        finest, coarsest = np.maximum(doublings, 0)
        level = np.arange(levels)[:, None]
        first, end = np.maximum(level - coarsest, 0), np.minimum(level + 1 - finest, kept)
        end[-1] = kept
        rows = np.empty((*first.shape, 4), np.int32)
        rows[..., 0], rows[..., 1] = starts + first * counts, starts + np.ceil(end * counts)
        rows[..., 2], rows[..., 3] = starts, counts
        return [each[used] for each, used in zip(rows, end > first, strict=True)]


def batches(spans: Array, size: int) -> Array:
    """The spans cut into rows of at most `size` records."""
    counts = -((spans[:, 0] - spans[:, 1]) // size)
    rows = spans.repeat(counts, axis=0)
    rows[:, 0] += size * (np.arange(len(rows)) - (counts.cumsum() - counts).repeat(counts))
    return rows
