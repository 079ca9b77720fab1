"""Which records of a scene's fields a pass has to draw. field.glsl then decides copy by copy.

All fields share one table of chunks, so that NumPy is called no more often for thirty kinds of
plant than for one. Tables have a column for each chunk, which is the way that NumPy reduces fast.
"""

from collections.abc import Sequence
from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from assetgen.asset import Scatter
from assetgen.asset.bounds import chunk_bounds
from assetgen.asset.detail import Detail, chunk_spans, field_position, unwaned
from assetgen.core.arrays import Array, runs
from assetgen.renderer.spheres import copy_spheres

# In levels. The GPU rounds otherwise, so a copy this near a change is sent at both.
_LEVEL_SLACK = 1e-3


class Volume(NamedTuple):
    """What a chunk, or its shadow, has to touch."""

    planes: Array
    """(n, 4), facing inwards."""
    gains: Array
    """(n,) how much further inside each a shadow gets for every metre that it falls."""


class Choice(NamedTuple):
    """How a pass picks from each field."""

    details: Array
    """(members of Detail, fields)"""
    levels: Array
    ends: Array
    """The distances beyond which nothing is drawn."""

    @classmethod
    def of(cls, details: Sequence[Detail], levels: list[int], ends: list[float]) -> "Choice":
        return cls(np.array([*map(astuple, details)]).T, np.array(levels), np.array(ends))


class Runs(NamedTuple):
    """Runs of records, each to be drawn at one level."""

    rows: Array
    """(n, 4): the first and the end, and the chunk's first and count."""
    fields: Array
    levels: Array
    away: Array
    """To the nearest root that each may have."""


class Chunks:
    def __init__(self, scatters: Sequence[Scatter], heavy: Sequence[bool]) -> None:
        """The copies of `heavy` scatters are chosen one by one, until they reach the last level."""
        copies = [each.instances for each in scatters]
        self._chunks_each = np.array([len(each.chunk_starts) - 1 for each in copies])
        self.fields = np.arange(len(copies)).repeat(self._chunks_each)
        self.starts = np.concatenate([each.chunk_starts[:-1] for each in copies])
        self.counts = np.concatenate([np.diff(each.chunk_starts) for each in copies])
        self.bounds = np.concatenate([*map(chunk_bounds, scatters)])
        self._is_heavy = np.array(heavy)[self.fields]
        self._bounds = np.array(self.bounds.reshape(-1, 6).T, float, order="C")
        boxes = np.concatenate([each.spread.boxes for each in copies])
        self._boxes = np.array(boxes.reshape(-1, 6).T, float, order="C")
        """The low and the high corner of the box round each chunk's roots."""
        self._lowest = float(self._boxes[1].min())
        kept = [c.records["position"][: len(c) * h] for c, h in zip(copies, heavy, strict=True)]
        self._roots = np.concatenate(kept)
        spheres = [copy_spheres(s) for s, h in zip(scatters, heavy, strict=True) if h]
        self.spheres = np.concatenate([np.empty((0, 4), np.float32), *spheres])
        """(copies, 4) for the heavy scatters, one after another."""
        self._first_roots = self.starts + np.cumsum([0, *map(len, kept)])[self.fields]
        self._measured = (b"", np.empty(0))

    def distances(self, eye: Array) -> Array:
        """(2, chunks): to the nearest and the furthest root that each chunk could hold."""
        if self._measured[0] != (key := eye.tobytes()):
            below, above = self._boxes[:3] - eye[:, None], eye[:, None] - self._boxes[3:]
            nearest = np.maximum(np.maximum(below, above), 1e-3)
            gaps = np.array([nearest, np.minimum(below, above)])
            self._measured = key, np.sqrt((gaps * gaps).sum(axis=1))
        return self._measured[1]

    def within(self, volume: Volume, eye: Array, ends: Array, floor: float) -> Array:
        """The chunks that are nearer than their field's end, and may touch the volume."""
        near = np.flatnonzero(self.distances(eye)[0] < ends.repeat(self._chunks_each))
        falls = self._falls(near, floor) if volume.gains.any() else None
        inmost = _inmost(volume, self._bounds.take(near, axis=1), falls)
        return near[inmost.min(axis=0) >= 0]

    def runs(self, volume: Volume, eye: Array, choice: Choice, floor: float, shadows: bool) -> Runs:
        """All that a pass may show, in no order."""
        chosen = self.within(volume, eye, choice.ends, floor)
        detail, last = Detail(*choice.details), choice.levels - 1
        all_last = detail.detail_distance * 2 ** ((last + detail.fade) / detail.pace)
        is_near = self.distances(eye)[0, chosen] < all_last[self.fields[chosen]]
        singly = is_near & self._is_heavy[chosen]
        spans = self._spans(chosen[~singly], eye, choice, shadows)
        if not singly.any():
            return spans
        singles = self._singles(chosen[singly], volume, eye, choice, floor, shadows)
        return Runs(*map(np.concatenate, zip(spans, singles, strict=True)))

    def _falls(self, chunks: Array, floor: float) -> Array:
        """How far shadows fall. Those of small plants are lost beyond their own ground."""
        ground = np.where(self._is_heavy[chunks], min(floor, self._lowest), self._boxes[4, chunks])
        return np.asarray(self._bounds[4, chunks] - ground)

    def _spans(self, chunks: Array, eye: Array, choice: Choice, shadows: bool) -> Runs:
        """A run for each level that a chunk may show."""
        nearest, furthest = self.distances(eye).take(chunks, axis=1)
        fields, counts = self.fields[chunks], self.counts[chunks]
        detail = Detail(*choice.details.take(fields, axis=1))
        spans = chunk_spans(nearest, furthest, counts, detail, choice.levels[fields], shadows)
        levels, used = np.nonzero(spans[..., 1])
        starts = self.starts[chunks[used]]
        rows = np.empty((len(used), 4), np.int32)
        rows[:, :2], rows[:, 2], rows[:, 3] = spans[levels, used], starts, counts[used]
        rows[:, :2] += rows[:, 2:3]
        return Runs(rows, fields[used], levels, nearest[used])

    def _singles(
        self, chunks: Array, volume: Volume, eye: Array, choice: Choice, floor: float, shadows: bool
    ) -> Runs:
        """A run for each copy that may show, or two while it changes level.

        A chunk of trees is wider than a level's ring, so its spans are mostly copies that the
        vertex shader would drop, vertex by vertex. No copy is thinned out, as blades are.
        """
        counts = self.counts[chunks]
        places, owners = runs(np.zeros_like(counts), counts), np.arange(len(chunks)).repeat(counts)
        copies = self._first_roots[chunks][owners] + places
        spheres, normals = self.spheres.take(copies, axis=0).T, volume.planes[:, :3]
        weights = np.column_stack([normals, np.linalg.norm(normals, axis=1) + volume.gains])
        # A shadow falls from the top of the sphere to the lowest ground.
        weights[:, 1] += volume.gains
        offsets = volume.planes[:, 3] - volume.gains * min(floor, self._lowest)
        seen = np.flatnonzero((weights @ spheres + offsets[:, None]).min(axis=0) >= 0)
        places, chunks = places[seen], chunks[owners[seen]]
        gaps = self._roots.take(copies[seen], axis=0).T - eye[:, None]
        fields, starts, counts = self.fields[chunks], self.starts[chunks], self.counts[chunks]
        away, rank = np.sqrt((gaps * gaps).sum(axis=0)), (places + 0.5) / counts
        detail = Detail(*choice.details.take(fields, axis=1))
        position, last = field_position(away, detail) + rank, choice.levels[fields] - 1
        finest = np.minimum(position - detail.fade - _LEVEL_SLACK, last).astype(int)
        coarsest = np.minimum(position + _LEVEL_SLACK, last).astype(int)
        shown = rank < unwaned(away, detail) + _LEVEL_SLACK
        if shadows:
            shown &= rank < 3 - 3 * away / detail.shadow_distance + _LEVEL_SLACK
        once, twice = np.flatnonzero(shown), np.flatnonzero(shown & (coarsest > finest))
        used = np.concatenate([once, twice])
        rows = np.array([starts + places, starts + places + 1, starts, counts], np.int32).T
        levels = np.concatenate([finest[once], coarsest[twice]])
        return Runs(rows[used], fields[used], levels, away[used])


def frustum_planes(to_clip: Array) -> Array:
    """(6, 4) facing inwards: left, bottom, near, right, top and far."""
    return np.asarray(to_clip[3] + np.concatenate([to_clip[:3], -to_clip[:3]]))


def touching(volume: Volume, boxes: Array) -> Array:
    """Whether each of these (6, n) boxes may touch the volume."""
    return np.asarray(_inmost(volume, boxes).min(axis=0) >= 0)


def _inmost(volume: Volume, boxes: Array, falls: Array | None = None) -> Array:
    """(planes, boxes) how far each box, or its shadow, gets inside each plane."""
    normals = volume.planes[:, :3]
    weights = np.concatenate([np.minimum(normals, 0), np.maximum(normals, 0)], axis=1)
    inmost: Array = weights @ boxes
    inmost += volume.planes[:, 3:]
    if falls is not None:
        inmost += volume.gains[:, None] * falls
    return inmost


def batches(rows: Array, sizes: Array) -> tuple[Array, Array]:
    """The runs cut into rows of at most their size in records, and how many each has become."""
    counts = -((rows[:, 0] - rows[:, 1]) // sizes)
    cut = rows.repeat(counts, axis=0)
    cut[:, 0] += sizes.repeat(counts) * runs(np.zeros_like(counts), counts)
    return cut, counts
