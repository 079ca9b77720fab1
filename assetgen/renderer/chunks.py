"""Which of a field's records a pass has to draw. field.glsl then decides copy by copy."""

import numpy as np

from assetgen.asset import Scatter
from assetgen.asset.bounds import chunk_bounds
from assetgen.asset.detail import Detail, chunk_spans
from assetgen.core.arrays import Array

# In levels. The GPU rounds otherwise, so a copy this near a change is sent at both.
_LEVEL_SLACK = 1e-3


class Chunks:
    def __init__(self, scatter: Scatter) -> None:
        starts = scatter.instances.chunk_starts
        self.starts, self.counts = starts[:-1], np.diff(starts)
        self.low, self.high = scatter.instances.spread.boxes.astype(float).swapaxes(0, 1)
        """The corners of the box round each chunk's roots."""
        self.bounds = chunk_bounds(scatter)
        self._roots = scatter.instances.records["position"]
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
        low = self.bounds[:, 0] + np.minimum(sweep, 0)
        high = self.bounds[:, 1] + np.maximum(sweep, 0)
        return np.asarray(_inmost(low, high, _planes(view_projection)).min(axis=1) >= 0)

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

    def singles(
        self,
        chosen: Array,
        eye: Array,
        detail: Detail,
        levels: int,
        view_projection: Array,
        shadows: Array | None,
    ) -> list[Array]:
        """Rows like those of `spans`, but one for each copy that may show, nearest first.

        A chunk of trees is wider than a level's ring, so its spans are mostly copies that the
        vertex shader would drop, vertex by vertex. For the shadow map, `shadows` is the longest
        way from a copy to its shadow in each chunk. No copy is thinned out, as blades are.
        """
        planes = _planes(view_projection)
        margins = _inmost(self.bounds[:, 0] - self.low, self.bounds[:, 1] - self.high, planes)
        if shadows is not None:
            margins += np.maximum(shadows @ planes[:, :3].T, 0)
        found, distances = [np.empty((0, 4), np.int32)], [np.empty(0)]
        for chunk in np.flatnonzero(chosen):
            start, count = self.starts[chunk], self.counts[chunk]
            roots = self._roots[start : start + count].T.astype(float)
            seen = np.flatnonzero((planes[:, :3] @ roots >= -margins[chunk, :, None]).all(axis=0))
            rows = np.empty((len(seen), 4), np.int32)
            rows[:] = start, start + 1, start, count
            rows[:, :2] += seen[:, None]
            found.append(rows)
            distances.append(np.linalg.norm(roots[:, seen] - eye[:, None], axis=0))
        away = np.concatenate(distances)
        order = np.argsort(away)
        rows, away = np.concatenate(found).take(order, axis=0), away[order]
        rank = (rows[:, 0] - rows[:, 2] + 0.5) / rows[:, 3]
        level = np.log2(np.maximum(away / detail.detail_distance, 1)) + rank
        finest, coarsest = (
            np.minimum((level + slack).astype(int), levels - 1)
            for slack in (-_LEVEL_SLACK, _LEVEL_SLACK)
        )
        if shadows is not None:
            finest[rank > 3 - 3 * away / detail.shadow_distance + _LEVEL_SLACK] = levels
        return [rows[(finest <= each) & (each <= coarsest)] for each in range(levels)]


def _planes(view_projection: Array) -> Array:
    """(6, 4) the sides of the frustum, facing inwards."""
    return view_projection[3] + np.concatenate([view_projection[:3], -view_projection[:3]])


def _inmost(low: Array, high: Array, planes: Array) -> Array:
    """(boxes, 6) how far each box gets inside each plane."""
    normals = planes[:, :3].T
    return high @ np.maximum(normals, 0) + low @ np.minimum(normals, 0) + planes[:, 3]


def batches(spans: Array, size: int) -> Array:
    """The spans cut into rows of at most `size` records."""
    counts = -((spans[:, 0] - spans[:, 1]) // size)
    rows = spans.repeat(counts, axis=0)
    rows[:, 0] += size * (np.arange(len(rows)) - (counts.cumsum() - counts).repeat(counts))
    return rows
