"""Distance along a mesh that may be in many loose pieces."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from assetgen.core.arrays import Array, runs

# Shares of the mesh's size.
_SPACING, _FIRST_REACH = 1 / 200, 1 / 100
_MOST_SAMPLES = 200_000


@dataclass(frozen=True)
class Net:
    """A mesh's edges, with vertices that coincide made one, so that seams do not part it."""

    points: Array
    edges: Array
    point_of: Array
    """For each of the mesh's vertices."""
    piece: Array
    """For each point, the number of its connected piece."""
    size: float

    @classmethod
    def of(cls, positions: Array, triangles: Array) -> Self:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import connected_components

        size = float(np.ptp(positions, axis=0).max())
        _, first, point_of = np.unique(
            _cells(positions, size / 1_000_003), return_index=True, return_inverse=True
        )
        a = point_of[triangles]
        b = np.roll(a, 1, axis=1)
        pairs = np.minimum(a, b).ravel(), np.maximum(a, b).ravel()
        joined = csr_array((np.ones(a.size, bool), pairs), shape=(len(first),) * 2)
        piece = connected_components(joined, directed=False)[1]
        return cls(
            positions[first].astype(float), np.stack(joined.nonzero(), 1), point_of, piece, size
        )

    @property
    def lengths(self) -> Array:
        return np.linalg.norm(self.points[self.edges[:, 0]] - self.points[self.edges[:, 1]], axis=1)

    def samples(self) -> "Samples":
        """Every point, and more along long edges, where the nearest vertex can be far away."""
        lengths = self.lengths
        spacing = max(self.size * _SPACING, lengths.sum() / (_MOST_SAMPLES + 4 * len(self.points)))
        counts = (lengths / spacing).astype(int)
        edge = np.repeat(np.arange(len(counts)), counts)
        step = runs(np.ones_like(counts), counts)
        own = np.arange(len(self.points))
        start, end = (np.concatenate([own, ends]) for ends in self.edges[edge].T)
        return Samples(start, end, np.concatenate([0 * own, step / (counts[edge] + 1)]))

    def nearest(self, values: Array, positions: Array) -> Array:
        """The points' (n, k) `values` where the surface is nearest to each position."""
        from scipy.spatial import KDTree

        samples = self.samples()
        tree = KDTree(samples.of(self.points), balanced_tree=False, compact_nodes=False)
        return samples.of(values)[tree.query(positions, eps=0.02)[1]]

    def distances(self, anchored: Array) -> tuple[Array, Array]:
        """Each point's distance from an anchored one, and which one that is."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        a, b = self.edges.T
        lengths = self.lengths
        links = [(a, b, lengths), (b, a, lengths), *self._bridges(anchored)]
        start, end, cost = map(np.concatenate, zip(*links, strict=True))
        graph = csr_array(
            (cost + 1e-12 * self.size, (start.astype(np.int32), end.astype(np.int32))),
            shape=(len(self.points),) * 2,
        )
        distance, _, source = dijkstra(
            graph, indices=np.flatnonzero(anchored), min_only=True, return_predecessors=True
        )
        return distance, source

    def _bridges(self, anchored: Array) -> list[tuple[Array, Array, Array]]:
        """One-way links onto each loose piece. Near ones join first, and then carry others."""
        from scipy.spatial import KDTree

        fresh = np.bincount(self.piece, anchored) > 0
        joined, links = fresh.copy(), []
        if joined.all():
            return []
        samples = self.samples()
        spots, owner = samples.of(self.points), self.piece[samples.start]
        cells = _cells(spots, self.size * _SPACING / 2)
        carriers, reach = np.zeros(0, int), self.size * _FIRST_REACH
        while len(loose := np.flatnonzero(~joined[self.piece])):
            if fresh.any():
                # One sample a cell, or a dense mesh would slow every search.
                carriers = np.concatenate([carriers, np.flatnonzero(fresh[owner])])
                carriers = carriers[np.unique(cells[carriers], return_index=True)[1]]
                tree = KDTree(spots[carriers], balanced_tree=False)
            gap, found = tree.query(self.points[loose], distance_upper_bound=reach)
            least = np.full(len(joined), np.inf)
            np.minimum.at(least, self.piece[loose], gap)
            # Every vertex that is about as near, so that a ring round a trunk joins evenly.
            touching = np.isfinite(gap) & (gap <= 1.1 * least[self.piece[loose]])
            point, gap, on = loose[touching], gap[touching], carriers[found[touching]]
            for ends, used in (
                (samples.start[on], slice(None)),
                (samples.end[on], samples.share[on] > 0),
            ):
                along = np.linalg.norm(spots[on] - self.points[ends], axis=1)
                links.append((ends[used], point[used], (along + gap)[used]))
            fresh = np.isfinite(least)
            joined |= fresh
            reach *= 1.5
        return links


@dataclass(frozen=True)
class Samples:
    """Places a `share` of the way from one point to another."""

    start: Array
    end: Array
    share: Array

    def of(self, values: Array) -> Array:
        return values[self.start] + self.share[:, None] * (values[self.end] - values[self.start])


def _cells(positions: Array, side: float) -> Array:
    x, y, z = np.rint((positions - positions.min(axis=0).astype(float)) / side).astype(np.int64).T
    return y << 42 | x << 21 | z
