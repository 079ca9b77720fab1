"""Smaller triangles where a value that is kept at the vertices needs them."""

from collections.abc import Callable

import numpy as np

from assetgen.core.arrays import Array

_MOST_ROUNDS = 32


def refined(
    table: Array, triangles: Array, wanted: Callable[[Array], Array], finest: float
) -> tuple[Array, Array]:
    """Halves the wanted triangles until no edge of theirs is over `finest`, and leaves no cracks.

    `table` has a row for each vertex, which starts with its position. `wanted` picks among
    (n, 3, 3) corners.
    """
    triangles = triangles.astype(np.int64)
    fresh = np.ones(len(triangles), bool)
    for _ in range(_MOST_ROUNDS):
        unsure = triangles[fresh]
        lengths = _lengths(table, unsure)
        large = np.flatnonzero(lengths.max(axis=1, initial=0) > finest)
        if not len(large) or not len(chosen := large[wanted(table[unsure[large], :3])]):
            break
        cuts = np.unique(_edges(unsure)[chosen, lengths[chosen].argmax(axis=1)])
        first = len(table)
        table = np.vstack([table, (table[cuts >> 32] + table[cuts & 0xFFFFFFFF]) / 2])
        fresh[:] = False
        # A triangle may have all three of its edges cut.
        for _ in range(3):
            marked = np.isin(_edges(triangles), cuts)
            if not (split := marked.any(axis=1)).any():
                break
            edge = (_lengths(table, triangles[split]) * marked[split]).argmax(axis=1)
            turned = np.take_along_axis(triangles[split], (edge[:, None] + np.arange(3)) % 3, 1)
            a, b, c = turned.T
            middle = first + cuts.searchsorted(_edges(turned)[:, 0])
            halves = np.stack([a, middle, c], axis=1), np.stack([middle, b, c], axis=1)
            triangles = np.vstack([triangles[~split], *halves])
            fresh = np.concatenate([fresh[~split], np.ones(2 * len(a), bool)])
    return table, triangles


def _edges(triangles: Array) -> Array:
    """A number for the edge from each corner to the next, the same in either direction."""
    following = np.roll(triangles, -1, axis=1)
    return np.minimum(triangles, following) << 32 | np.maximum(triangles, following)


def _lengths(table: Array, triangles: Array) -> Array:
    corners = table[triangles, :3]
    return np.linalg.norm(np.roll(corners, -1, axis=1) - corners, axis=2)
