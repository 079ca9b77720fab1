"""Measures of rows that are numbered by group."""

import numpy as np

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array


def least(group: Array, values: Array, count: int) -> Array:
    """Of each column. Infinite for a group without rows."""
    if values.ndim > 1:
        return np.stack([least(group, column, count) for column in values.T], axis=1)
    found = np.full(count, np.inf)
    np.minimum.at(found, group, np.ascontiguousarray(values, float))
    return found


def most(group: Array, values: Array, count: int) -> Array:
    return -least(group, -np.asarray(values, float), count)


def mean(group: Array, values: Array, count: int, weights: Array | None = None) -> Array:
    """Of each column. Zero for a group without rows."""
    if values.ndim > 1:
        return np.stack([mean(group, column, count, weights) for column in values.T], axis=1)
    total = np.bincount(group, weights, count)
    weighted = values if weights is None else values * weights
    return np.bincount(group, weighted, count) / np.where(total > 0, total, 1)


def has(group: Array, count: int) -> Array:
    return np.bincount(group, minlength=count) > 0


def best(group: Array, cost: Array, count: int) -> Array:
    """The row of least cost in each group, or -1."""
    rows = np.flatnonzero(cost <= least(group, cost, count)[group])
    found = np.full(count, -1)
    found[group[rows[::-1]]] = rows[::-1]
    return found


def joined(a: Array, b: Array, count: int) -> Array:
    """A group for each of `count` things, which is the same for each pair in `a` and `b`."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(a), bool), (a, b)), shape=(count, count))
    return connected_components(links, directed=False)[1].astype(np.int64)


def shortest(a: Array, b: Array, cost: Array, starts: Array, count: int) -> tuple[Array, Array]:
    """Along links from `a` to `b`: the step before each thing, and its start. Negative if none."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    ends = a.astype(np.int32), b.astype(np.int32)
    graph = csr_array((cost + 1e-12, ends), shape=(count, count))
    _, before, start = dijkstra(graph, indices=starts, min_only=True, return_predecessors=True)
    return before, start


def cells(positions: Array, side: float, shift: float = 0.5) -> Array:
    """A number for the cube that each position is in. There may be two million along an axis."""
    x, y, z = ((positions - box(positions)[0]) / side + shift).astype(np.int64).T
    return y << 42 | x << 21 | z
