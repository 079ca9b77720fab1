"""Smaller triangles where a value that is kept at the vertices needs them."""

from collections.abc import Callable

import numpy as np

from assetgen.core.arrays import Array, is_among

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
        # Only a triangle with two ends of cuts can hold one, and most have none.
        ends = np.zeros(len(table), np.uint8)
        ends[cuts >> 32] = ends[cuts & 0xFFFFFFFF] = 1
        asked = np.flatnonzero(sum(ends.take(triangles).T) > 1)
        # A triangle may have all three of its edges cut.
        for _ in range(3):
            marked = is_among(_edges(triangles[asked]), cuts)
            if not (split := marked.any(axis=1)).any():
                break
            whole, kept = triangles[asked[split]], np.ones(len(triangles), bool)
            kept[asked[split]] = False
            edge = (_lengths(table, whole) * marked[split]).argmax(axis=1)
            turned = np.take_along_axis(whole, (edge[:, None] + np.arange(3)) % 3, 1)
            a, b, c = turned.T
            middle = first + cuts.searchsorted(_edges(turned)[:, 0])
            halves = np.stack([a, middle, c], axis=1), np.stack([middle, b, c], axis=1)
            triangles = np.vstack([triangles.compress(kept, axis=0), *halves])
            fresh = np.concatenate([fresh[kept], np.ones(2 * len(a), bool)])
            asked = np.arange(len(triangles) - 2 * len(a), len(triangles))
    return table, triangles


def _edges(triangles: Array) -> Array:
    """A number for the edge from each corner to the next, the same in either direction."""
    following = np.roll(triangles, -1, axis=1)
    return np.minimum(triangles, following) << 32 | np.maximum(triangles, following)


def _lengths(table: Array, triangles: Array) -> Array:
    sides = (np.roll(each, -1, axis=1) - each for each in (axis[triangles] for axis in table.T[:3]))
    return np.sqrt(sum(each * each for each in sides))
