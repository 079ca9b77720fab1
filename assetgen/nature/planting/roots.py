"""An exact number of evenly spaced points on any mesh.

One pattern of points is projected onto all the faces, so spacing holds across their edges. Where
less should grow, the pattern is thinned by rank.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, runs
from assetgen.core.errors import AssetgenError
from assetgen.nature.planting.soil import Soil
from assetgen.nature.planting.tile import STRAY, Tile, even_tile

_BATCH = 1 << 15
_MOST_CELLS = 1e9
_PLANES = np.array([(2, 1), (0, 2), (0, 1)])


@dataclass(frozen=True, eq=False)
class Roots:
    points: Array
    """(3, n)"""
    faces: Array
    """(n,) indices into the ground's faces."""
    ranks: Array
    """(n,) in 0..1. The points below any rank cover the same ground, more thinly."""


def even_roots(rng: Random, soil: Soil, count: int, area: float, peak: float) -> Roots:
    """Exactly `count` evenly spaced points. `area` and `peak` come from `Soil.survey`."""
    wanted = count * 1.01 + 2 * count**0.5 + 4
    while True:
        density = wanted / area * peak
        cells = density * float((soil.areas / soil.stretch).sum())
        if cells > _MOST_CELLS:
            raise AssetgenError(
                f"The mask and limits leave too little of this ground for {count:,} plants. "
                "Use fewer, or cut the ground down to where they grow."
            )
        tile = even_tile(rng, cells)
        found = list(_points_on_soil(soil, tile, _flattened_faces(rng, soil, density), peak))
        total = sum(len(batch[1]) for batch in found)
        if total >= count:
            break
        wanted *= min(1.02 * count / max(total, 1), 4)
    points, faces, ranks = (np.concatenate(each, axis=-1) for each in zip(*found, strict=True))
    del found
    kept = np.zeros(total, bool)
    kept[np.argpartition(ranks, count - 1)[:count]] = True
    return Roots(points.compress(kept, axis=1), faces[kept], ranks[kept])


def _flattened_faces(rng: Random, soil: Soil, density: float) -> Array:
    """Flattens the faces to (faces, 3, 2) corners, on a grid turned to follow no mesh edge."""
    flat = np.take_along_axis(soil.corners, _PLANES[soil.axes][:, None], axis=2)
    angle, *shift = rng.stream("grid").uniform(0.2, 1.3, 3)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return flat @ (turn * density**0.5) + shift


def _points_on_soil(
    soil: Soil, tile: Tile, flat: Array, peak: float
) -> Iterator[tuple[Array, Array, Array]]:
    """The tile's points on the soil, with faces and ranks, in batches that fit the CPU's cache."""
    top = np.floor(flat[..., 1].min(axis=1) - STRAY).astype(np.int64)
    heights = np.floor(flat[..., 1].max(axis=1) + STRAY).astype(np.int64) - top + 1
    for group in _batches(heights):
        faces = np.arange(group.start, group.stop, dtype=np.int32).repeat(heights[group])
        rows = runs(top[group], heights[group])
        corners = flat[faces]
        left, widths = _spans(corners, rows)
        # Each row's way from its first cell to shares of the face's two edges, kept small so that
        # float32 is exact enough far from the origin.
        (ax, ay), (bx, by), (cx, cy) = corners.transpose(1, 2, 0)
        inverse = np.array([[cy - ay, ax - cx], [ay - by, bx - ax]])
        inverse /= (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        origin = inverse[:, 0] * (left - ax) + inverse[:, 1] * (rows - ay)
        to_shares = np.concatenate([origin, inverse[:, 0], inverse[:, 1]], dtype=np.float32)
        a, b, c = soil.corners[faces].transpose(1, 2, 0)
        to_world = np.concatenate([a, b - a, c - a])
        for some in _batches(widths):
            counts = widths[some]
            steps = runs(np.zeros_like(counts), counts)
            cells = tile.index(left[some].repeat(counts) + steps, rows[some].repeat(counts))
            x, y = tile.offsets.take(cells, axis=1)
            x += steps
            linear = to_shares[:, some].repeat(counts, axis=1)
            u, v = linear[:2] + linear[2:4] * x + linear[4:] * y
            inside = np.flatnonzero((u >= 0) & (v >= 0) & (u + v < 1))
            row = np.arange(some.start, some.stop).repeat(counts)[inside]
            linear, face = to_world.take(row, axis=1), faces[row]
            points = linear[:3] + linear[3:6] * u[inside] + linear[6:] * v[inside]
            share = soil.growth(points) * soil.stretch[face] / peak
            rank = tile.ranks[cells[inside]]
            kept = np.flatnonzero(rank < share)
            yield points.take(kept, axis=1), face[kept], rank[kept] / share[kept]


def _spans(corners: Array, rows: Array) -> tuple[Array, Array]:
    """The first cell and the number of cells in each row whose points could lie in its triangle."""
    low, high = rows - STRAY, rows + 1 + STRAY
    left, right = np.full(len(rows), np.inf), np.full(len(rows), -np.inf)
    for corner in range(3):
        (x0, y0), (x1, y1) = corners[:, corner].T, corners[:, corner - 1].T
        crosses = (np.minimum(y0, y1) <= high) & (np.maximum(y0, y1) >= low)
        rise = np.where(y0 == y1, 1e-12, y1 - y0)
        ends = [x0 + (x1 - x0) * ((y - y0) / rise).clip(0, 1) for y in (low, high)]
        np.minimum(left, np.minimum(*ends), out=left, where=crosses)
        np.maximum(right, np.maximum(*ends), out=right, where=crosses)
    first = np.floor(left - STRAY).astype(np.int64)
    return first, np.floor(right + STRAY).astype(np.int64) - first + 1


def _batches(sizes: Array) -> Iterator[slice]:
    """Runs of items whose sizes add up to about a batch."""
    starts = np.flatnonzero(np.diff((np.cumsum(sizes) - sizes) // _BATCH, prepend=-1))
    return map(slice, starts.tolist(), [*starts[1:].tolist(), len(sizes)])
