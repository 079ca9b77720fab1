"""A model's loose pieces: their shapes, and where they touch."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array, cross, length
from assetgen.formats.models.anatomy.groups import best, cells, joined, least, mean, most

_SAMPLES, _CROWD = 150_000, 5
# Pieces that are nearer than this share of the model's size always touch.
_FINEST = 1 / 120
# Steps that spread points most evenly over a square.
_STEPS = np.array([0.7548776662, 0.5698402910])


@dataclass(frozen=True)
class Samples:
    """Points all over the surface."""

    at: Array
    vertex: Array
    """The nearest corner of each one's triangle."""
    piece: Array


@dataclass(frozen=True)
class Contacts:
    """A row for each piece and each other that it touches, so a pair has two."""

    piece: Array
    other: Array
    joint: Array
    """The point of the piece that is most likely to be fixed to the other."""
    looseness: Array
    """How far that is from the other, and from being the piece's end."""
    vertex: Array
    other_vertex: Array
    low: Array
    high: Array
    """The box round all that touches."""

    @cached_property
    def spread(self) -> Array:
        return length(self.high - self.low)


class Pieces:
    """Triangles that share an edge are one piece, even across a seam. Arrays have a row a piece."""

    def __init__(self, points: Array, triangles: Array, kinds: Array) -> None:
        """Every point must be used. Vertices of different `kinds` are never in one piece."""
        self.points, self.triangles = points, triangles
        self.extent = float(np.ptp(box(points), axis=0).max())
        self.weld = np.unique(cells(points, self.extent / 200_003), return_inverse=True)[1]
        """For each vertex, a number that it shares with those at the same place."""
        self.of = self._pieces(kinds)
        """The piece of each vertex."""
        self.count = count = int(self.of.max()) + 1
        self.low, self.high = least(self.of, points, count), most(self.of, points, count)
        self.sides = self.high - self.low
        self.size = length(self.sides)

        a, b, c = (np.take(points, corner, axis=0) for corner in triangles.T)
        self._faces = self.of[triangles[:, 0]]
        vectors = cross(b - a, c - a)
        self._areas = length(vectors) / 2 + 1e-300
        self._longest = np.maximum(np.maximum(length(b - a), length(c - b)), length(a - c))
        self.area = np.bincount(self._faces, self._areas)
        middles, normals = (a + b + c) / 3, vectors / (2 * self._areas[:, None])
        self.centre = self.share(middles)
        self.reach = most(self.of, length(points - self.centre[self.of]), count)
        self.flatness: Array = np.sum(
            [
                self.share(normals[:, i] * normals[:, j]) ** 2 * (1 if i == j else 2)
                for i in range(3)
                for j in range(i + 1)
            ],
            axis=0,
        )
        """1 for a sheet, a half for a tube and a third for a ball."""
        self.thin = self.flatness > 0.56
        self.level = self.share(normals[:, 1] ** 2)
        """1 if it all faces up or down."""
        outward = np.einsum("ij,ij->i", normals, middles - self.centre[self._faces])
        self.girth = np.abs(self.share(outward))
        """The radius of a ball, about that of a tube, and 0 for a sheet."""
        self.bulky = (self.girth > 0.2 * self.reach) & (self.flatness < 0.68)

    def share(self, values: Array) -> Array:
        """The mean over each piece's area of a value for each triangle."""
        return mean(self._faces, values, self.count, self._areas)

    def _pieces(self, kinds: Array) -> Array:
        a, b = self.triangles.ravel(), np.roll(self.triangles, 1, axis=1).ravel()
        island = joined(a, b, len(self.points))
        place = np.unique(self.weld * (kinds.max() + 1) + kinds, return_inverse=True)[1]
        shared = np.bincount(place)[place] > 1
        a, b = (ends[shared[a] & shared[b]] for ends in (a, b))
        edge = np.minimum(place[a], place[b]) << 32 | np.maximum(place[a], place[b])
        order = np.argsort(edge)
        same, sides = np.diff(edge[order]) == 0, island[a[order]]
        return joined(sides[:-1][same], sides[1:][same], island.max() + 1)[island]

    @cached_property
    def spacing(self) -> float:
        """Pieces touch if they are about this near."""
        budget = _SAMPLES + len(self.triangles) / 2
        # Very small triangles need no more samples than their area does.
        long = self._longest[self._longest > self.extent * _FINEST]
        finest = min(self.extent * _FINEST, float(np.median(self.size)) / 8)
        most_needed = max((5 * self.area.sum() / budget) ** 0.5, 2 * long.sum() / budget)
        return float(max(finest, most_needed, self.extent / 1e5))

    @cached_property
    def samples(self) -> Samples:
        side = self.spacing
        along = np.where(self._longest > side, 2 * self._longest / side, 0)
        counts = np.diff(np.cumsum(np.maximum(5 * self._areas / side**2, along)) // 1, prepend=0)
        face = np.repeat(np.arange(len(counts)), counts.astype(int))
        spread = (np.arange(len(face))[:, None] * _STEPS) % 1
        u, v = np.where(spread.sum(axis=1, keepdims=True) > 1, 1 - spread, spread).T
        shares, corners = np.column_stack([u, v, 1 - u - v]), self.triangles[face]
        inner = np.einsum("ij,ijk->ik", shares, self.points[corners])
        # One vertex of each piece in each cell marks its tips, however thin they are. One will
        # do for a piece that is hardly larger than a cell.
        place = np.unique(cells(self.points, side / 2), return_inverse=True)[1]
        place *= (self.size > 2 * side)[self.of]
        own = np.unique(place * self.count + self.of, return_index=True)[1]
        vertex = np.concatenate([own, corners[np.arange(len(face)), shares.argmax(axis=1)]])
        return Samples(np.concatenate([self.points[own], inner]), vertex, self.of[vertex])

    @cached_property
    def contacts(self) -> Contacts:
        samples, (small, large) = self.samples, self._near()
        keys, pair = np.unique(
            samples.piece[small] * self.count + samples.piece[large], return_inverse=True
        )
        here, there = (np.take(samples.at, rows, axis=0) for rows in (small, large))
        gap, lower = length(here - there), np.minimum(here, there)
        span = least(pair, lower, len(keys)), most(pair, lower, len(keys))
        # A tube is joined by its end, and a leaf may be joined anywhere.
        inset = self.reach[samples.piece] - length(samples.at - self.centre[samples.piece])
        inset *= 0.3 * ~self.thin[samples.piece]
        sides = []
        for own, other in ((small, large), (large, small)):
            rows = best(pair, looseness := gap + inset[own], len(keys))
            a, b = own[rows], other[rows]
            ends = samples.piece[a], samples.piece[b], np.take(samples.at, a, 0), looseness[rows]
            sides.append((*ends, samples.vertex[a], samples.vertex[b], *span))
        return Contacts(*map(np.concatenate, zip(*sides, strict=True)))

    def _near(self) -> tuple[Array, Array]:
        """Pairs of samples in one cell, the smaller piece's first."""
        samples, pairs = self.samples, []
        rank = np.argsort(np.argsort(-self.size, kind="stable"))[samples.piece]
        # Further grids catch what the first one's walls part. A dense mesh has other chances.
        for shift in (0.1, 0.43, 0.77)[: 3 if len(rank) < 2 * _SAMPLES else 2]:
            cell = np.unique(cells(samples.at, self.spacing, shift), return_inverse=True)[1]
            rows = np.unique(cell * self.count + rank, return_index=True)[1]
            starts = np.flatnonzero(np.diff(cell[rows], prepend=-1))
            first = starts[cell[rows]]
            # In a crowded cell each piece meets the largest, and the few largest meet in turn.
            place = np.arange(len(rows)) - first
            few = np.flatnonzero((place > 1) & (place < _CROWD))
            pairs += [(rows[place > 0], rows[first[place > 0]]), (rows[few], rows[few - 1])]
        small, large = map(np.concatenate, zip(*pairs, strict=True))
        return small, large
