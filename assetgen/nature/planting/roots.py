"""Evenly spaced points on any mesh, by exact number or by density.

One pattern of points is projected onto all the faces, so spacing holds across their edges. Where
less should grow, the pattern is thinned by rank.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands, batches, extremes, runs
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import MAX_INSTANCES, require_instances
from assetgen.images.noise.swell import Plan
from assetgen.nature.planting.soil import Soil
from assetgen.nature.planting.tile import STRAY, Tile, even_tile

_MOST_CELLS, _NOWHERE = 1e9, 1e18
# One size for every level, so that the pattern does not depend on the level's.
_LOCAL_TILE = 256**2
# On a mesh with more faces, it pays to ask first which of them get a plant at all.
_FINE_MESH = 20_000
_ROW_JITTER = 0.3
# A share under this much of a rank loses to it, however both are rounded.
_SURELY = 0.999
_PLANES = np.array([(2, 1), (0, 2), (0, 1)])


@dataclass(frozen=True, eq=False)
class Roots:
    points: Array
    """(3, n)"""
    faces: Array
    """(n,) indices into the ground's faces."""
    ranks: Array
    """(n,) in 0..1. The points below any rank cover the same ground, more thinly."""
    keys: Array | None = None
    """(n,) for `chances`: a number that each root has whatever becomes of the others."""

    def only(self, kept: Array) -> "Roots":
        keys = None if self.keys is None else self.keys[kept]
        return Roots(self.points.compress(kept, axis=1), self.faces[kept], self.ranks[kept], keys)


def chances(keys: Array | None, draw: int) -> Array:
    """A number in 0..1 for each key. Each `draw` gives unrelated ones."""
    assert keys is not None
    return (_scrambled(keys + np.uint32(draw * 0x9E3779B9 % 2**32)) >> 8).astype("f4") / 2**24


def _scrambled(keys: Array) -> Array:
    for factor in (0x85EBCA6B, 0xC2B2AE35):
        keys = (keys ^ keys >> 15) * np.uint32(factor)
    return keys ^ keys >> 16


def local_roots(
    rng: Random,
    soil: Soil,
    density: float,
    faces_under: Callable[[Array, Array], Array],
    thinning: Plan | None = None,
    rows: float | None = None,
    row_angle: float = 0.0,
) -> Roots:
    """The points of a pattern that is fixed in the world, so that a change moves no others.

    With `rows`, they stand in lines that many metres apart. `faces_under` is the site's, and
    `thinning` one of the soil's rules: both only save time.
    """
    if density * soil.laid_area > _MOST_CELLS:
        raise AssetgenError(
            f"A density of {density:g} is too much for {soil.laid_area:,.0f} square metres of "
            "ground. Lower it, or set `most`."
        )
    if density * soil.laid_area > MAX_INSTANCES:
        require_instances(round(density * soil.survey(rng)[0] / soil.stretch.max()))
    tile, pattern = even_tile(rng, _LOCAL_TILE), _pattern(rng, density)
    if rows:
        along = 0.5 + _ROW_JITTER * (rng.stream("rows").random(_LOCAL_TILE, np.float32) - 0.5)
        tile = Tile(tile.side, np.array([along, np.full_like(along, 0.5)]), tile.ranks)
        pattern = _turn(np.radians(row_angle)) * (density * rows, 1 / rows), np.array([0.5, 0.5])
    salt, found, total = rng.stream("keys").integers(2**32, dtype=np.uint32), [], 0
    among, spanned = None, density * np.prod((soil.high - soil.low)[::2])
    if len(soil.faces) > max(_FINE_MESH, spanned / 2):
        reached = faces_under(*_plan_points(soil, tile, pattern, thinning))
        among = np.flatnonzero(reached[soil.faces] | (soil.axes != 1)).astype(np.int32)
    for batch in _points_on_soil(soil, tile, pattern, np.ones_like(soil.stretch), salt, among):
        require_instances(total := total + len(batch[1]))
        found.append(batch)
    if not found:
        return Roots(np.empty((3, 0)), np.empty(0, np.int32), np.empty(0), np.empty(0, np.uint32))
    return Roots(*(np.concatenate(each, axis=-1) for each in zip(*found, strict=True)))


def even_roots(rng: Random, soil: Soil, count: int, area: float, peak: float) -> Roots:
    """Exactly `count` evenly spaced points. `area` and `peak` come from `Soil.survey`."""
    wanted = count * 1.01 + 2 * count**0.5 + 4
    while True:
        density = wanted / area * peak
        cells = density * soil.laid_area
        if cells > _MOST_CELLS:
            raise AssetgenError(
                f"The mask and limits leave too little of this ground for {count:,} plants. "
                "Use fewer, or cut the ground down to where they grow."
            )
        tile = even_tile(rng, cells)
        found = list(_points_on_soil(soil, tile, _pattern(rng, density), soil.stretch / peak))
        total = sum(len(batch[1]) for batch in found)
        if total >= count:
            break
        wanted *= min(1.02 * count / max(total, 1), 4)
    points, faces, ranks = (np.concatenate(each, axis=-1) for each in zip(*found, strict=True))
    del found
    kept = np.zeros(total, bool)
    kept[np.argpartition(ranks, count - 1)[:count]] = True
    return Roots(points, faces, ranks).only(kept)


def _pattern(rng: Random, density: float) -> tuple[Array, Array]:
    """The matrix and shift from metres to the tile's cells, turned to follow no mesh edge."""
    angle, *shift = rng.stream("grid").uniform(0.2, 1.3, 3)
    return _turn(angle) * density**0.5, np.array(shift)


def _turn(angle: float) -> Array:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _plan_points(
    soil: Soil, tile: Tile, pattern: tuple[Array, Array], thinning: Plan | None
) -> Array:
    """The (2, n) X and Z of the tile's points over the soil's box, less those thinned out."""
    (matrix, shift), low, high = pattern, soil.low[::2], soil.high[::2]
    box = np.array([low, (low[0], high[1]), high, (high[0], low[1])]) @ matrix + shift
    rows = np.arange(np.floor(box[:, 1].min() - STRAY), box[:, 1].max() + STRAY).astype(np.int64)
    left, widths = _spans(np.broadcast_to(box, (len(rows), 4, 2)), rows)
    found = []
    for some in batches(widths):
        cell = np.array([runs(left[some], widths[some]), rows[some].repeat(widths[some])])
        index = tile.index(*cell)
        places = np.linalg.inv(matrix).T @ (
            cell + tile.offsets.take(index, axis=1) - shift[:, None]
        )
        found.append(places[:, tile.ranks[index] < thinning(*places)] if thinning else places)
    return np.concatenate(found, axis=1)


def _points_on_soil(
    soil: Soil,
    tile: Tile,
    pattern: tuple[Array, Array],
    fullness: Array,
    salt: np.uint32 | None = None,
    among: Array | None = None,
) -> Iterator[tuple[Array, ...]]:
    """The fields of `Roots` for the tile's points on the soil, in batches that fit the cache.

    `fullness` is the share of the points that each face takes. With a `salt`, they have keys.
    `among` lists the only faces to look at.
    """
    among = np.arange(len(soil.faces), dtype=np.int32) if among is None else among
    flat = np.empty((len(among), 3, 2))
    for some in bands(len(among), 18):
        corners, axes = soil.corners.take(among[some], axis=0), soil.axes[among[some]]
        laid, steep = corners[..., ::2].copy(), np.flatnonzero(axes != 1)
        laid[steep] = np.take_along_axis(corners[steep], _PLANES[axes[steep]][:, None], axis=2)
        flat[some] = (laid.reshape(-1, 2) @ pattern[0] + pattern[1]).reshape(-1, 3, 2)
    low, high = extremes(flat[..., 1])
    top = np.floor(low - STRAY).astype(np.int64)
    heights = np.floor(high + STRAY).astype(np.int64) - top + 1
    for group in batches(heights, 1 << 13):
        faces = among[group].repeat(heights[group])
        # Each coordinate of each corner is contiguous, though the faces' axis comes first.
        corners = flat[group].T.repeat(heights[group], axis=2).T
        rows = runs(top[group], heights[group])
        left, widths = _spans(corners, rows)
        # Each row's way from its first cell to shares of the face's two edges, kept small so that
        # float32 is exact enough far from the origin.
        (ax, ay), (bx, by), (cx, cy) = corners.transpose(1, 2, 0)
        inverse = np.array([[cy - ay, ax - cx], [ay - by, bx - ax]])
        inverse /= (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        origin = inverse[:, 0] * (left - ax) + inverse[:, 1] * (rows - ay)
        to_shares = np.concatenate([origin, inverse[:, 0], inverse[:, 1]], dtype=np.float32)
        for some in batches(widths):
            counts = widths[some]
            steps = runs(np.zeros_like(counts), counts)
            cells = tile.index(left[some].repeat(counts) + steps, rows[some].repeat(counts))
            x, y = tile.offsets.take(cells, axis=1)
            x += steps
            linear = to_shares[:, some].repeat(counts, axis=1)
            u, v = linear[:2] + linear[2:4] * x + linear[4:] * y
            inside = np.flatnonzero((u >= 0) & (v >= 0) & (u + v < 1))
            row = np.arange(some.start, some.stop).repeat(counts)[inside]
            face = faces[row]
            a, b, c = soil.corners.take(face, axis=0).transpose(1, 2, 0).copy()
            points = a + (b - a) * u[inside] + (c - a) * v[inside]
            rank, full = tile.ranks.take(cells.take(inside)), fullness.take(face)
            share = soil.growth(points, face, rank / full * _SURELY) * full
            kept = np.flatnonzero(rank < share)
            found = points.take(kept, axis=1), face[kept], rank[kept] / share[kept]
            if salt is None:
                yield found
                continue
            column = (left[row[kept]] + steps[inside[kept]]).astype(np.uint32)
            yield *found, _scrambled(_scrambled(column ^ salt) + rows[row[kept]].astype(np.uint32))


def _spans(corners: Array, rows: Array) -> tuple[Array, Array]:
    """The first cell and the number of cells in each row whose points could lie in its polygon."""
    low, high = rows - STRAY, rows + 1 + STRAY
    left, right = np.full(len(rows), np.inf), np.full(len(rows), -np.inf)
    for corner in range(corners.shape[1]):
        (x0, y0), (x1, y1) = corners[:, corner].T, corners[:, corner - 1].T
        # An edge that misses the row is moved out of the way, which is faster than a mask.
        away = ((np.minimum(y0, y1) > high) | (np.maximum(y0, y1) < low)) * _NOWHERE
        rise = y1 - y0 + (y0 == y1) * 1e-12
        ends = [x0 + (x1 - x0) * ((y - y0) / rise).clip(0, 1) for y in (low, high)]
        np.minimum(left, np.minimum(*ends) + away, out=left)
        np.maximum(right, np.maximum(*ends) - away, out=right)
    first = np.floor(left - STRAY).astype(np.int64)
    return first, (np.floor(right + STRAY).astype(np.int64) - first + 1).clip(0)
