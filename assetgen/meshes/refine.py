"""Smaller triangles where a value that is kept at the vertices needs them."""

from collections.abc import Callable

import numpy as np

from assetgen.core.arrays import Array, bands

_MOST_ROUNDS = 32
_NEXT = np.array([1, 2, 0])


def refined(
    table: Array, triangles: Array, wanted: Callable[[Array, Array], Array], finest: float
) -> tuple[Array, Array]:
    """Halves the wanted triangles until no edge of theirs is over `finest`, and leaves no cracks.

    `table` has a row for each vertex, which starts with its position. `wanted` is given some
    points and triangles of them, and picks among those triangles.
    """
    points, triangles = np.ascontiguousarray(table[:, :3]), triangles.astype(np.int32)
    fresh, rounds = np.arange(len(triangles)), []
    for _ in range(_MOST_ROUNDS):
        unsure = triangles.take(fresh, axis=0)
        squares = _squares(points, unsure)
        if not len(large := np.flatnonzero(squares.max(axis=0) > finest**2)):
            break
        used, among = used_vertices(unsure.take(large, axis=0), len(points))
        if not len(chosen := large[wanted(points.take(used, axis=0), among)]):
            break
        longest = squares.take(chosen, axis=1).argmax(axis=0)
        keys = np.sort(_key(unsure[chosen, longest], unsure[chosen, _NEXT[longest]]))
        cuts = keys[np.diff(keys, prepend=-1) > 0]
        rounds.append(ends := np.array([cuts >> 32, cuts & 0xFFFFFFFF]))
        split, middles = _holding(triangles, cuts, ends, len(points))
        points = np.vstack([points, _between(points, ends)])
        pieces = _pieces(points, triangles.take(split, axis=0), middles)
        fresh = np.concatenate([split, np.arange(len(pieces) - len(split)) + len(triangles)])
        triangles[split] = pieces[: len(split)]
        triangles = np.vstack([triangles, pieces[len(split) :]])
    count, table = len(table), np.pad(table, ((0, len(points) - len(table)), (0, 0)))
    for ends in rounds:
        table[count : count + len(ends.T)] = _between(table, ends)
        count += len(ends.T)
    return table, triangles


def used_vertices(triangles: Array, count: int) -> tuple[Array, Array]:
    """Those of `count` vertices that the triangles have, and the triangles in their numbers."""
    is_used = np.zeros(count, bool)
    is_used[triangles] = True
    used, numbers = np.flatnonzero(is_used), np.empty(count, np.int32)
    numbers[used] = np.arange(len(used))
    return used, numbers.take(triangles)


def _between(table: Array, ends: Array) -> Array:
    return (table.take(ends[0], axis=0) + table.take(ends[1], axis=0)) / 2


def _key(one: Array, other: Array) -> Array:
    """A number for each edge, the same in either direction."""
    return np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other)


def _holding(triangles: Array, cuts: Array, ends: Array, count: int) -> tuple[Array, Array]:
    """The triangles with a cut edge, and (n, 3) each edge's new vertex, or -1.

    The new vertices follow the `count` that there are, in the order of the cuts.
    """
    is_end = np.zeros(count, np.uint8)
    is_end[ends] = 1
    # Only a triangle with two ends of cuts can hold one, and most have none.
    marks = np.empty(len(triangles), np.uint8)
    for some in bands(len(triangles), 4):
        marks[some] = sum(is_end.take(triangles[some], mode="wrap").T)
    asked = np.flatnonzero(marks > 1)
    corners = triangles.take(asked, axis=0)
    keys = _key(corners, corners.take(_NEXT, axis=1)).ravel()
    # A vertex has few cuts, so stepping on from its first is faster than a binary search.
    found = np.bincount(ends[0] + 1, minlength=count).cumsum().take(keys >> 32)
    cuts = np.append(cuts, np.iinfo(np.int64).max)
    behind = np.flatnonzero(cuts.take(found) < keys)
    while len(behind):
        found[behind] += 1
        behind = behind[cuts.take(found[behind]) < keys[behind]]
    middles = ((found + count + 1) * (cuts.take(found) == keys) - 1).reshape(-1, 3)
    held = np.flatnonzero(sum(middles.T) > -3)
    return asked[held], middles.take(held, axis=0).astype(np.int32)


def _pieces(points: Array, triangles: Array, middles: Array) -> Array:
    """Each triangle halved on its longest cut edge, and each half again if it has a cut edge."""
    longest = ((_squares(points, triangles) + 1e-30) * (middles.T >= 0)).argmax(axis=0)
    turned = np.array([longest, _NEXT[longest], _NEXT[_NEXT[longest]]])
    turned += 3 * np.arange(len(longest))
    (a, b, c), (middle, past_b, past_c) = triangles.take(turned), middles.take(turned)
    pieces = []
    for start, end, further in ((c, a, past_c), (b, c, past_b)):
        again = further >= 0
        pieces.append([start, np.where(again, further, end), middle])
        pieces.append([further[again], end[again], middle[again]])
    return np.vstack([np.stack(each, axis=1) for each in pieces])


def _squares(points: Array, triangles: Array) -> Array:
    """(3, n) the squared length of the edge from each corner to the next."""
    squares = np.empty((3, len(triangles)), points.dtype)
    for some in bands(len(triangles), 16):
        corners = points.take(triangles[some].T, axis=0)
        sides = corners[_NEXT] - corners
        sides *= sides
        squares[:, some] = sides[..., 0] + sides[..., 1] + sides[..., 2]
    return squares
