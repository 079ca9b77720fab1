"""Upright planes that carry a cut-out texture."""

import math
from collections.abc import Sequence

import numpy as np

from assetgen.asset import Mesh, Random, Texture
from assetgen.core.arrays import Array, mix
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices
from assetgen.meshes.edit import sway_by_height, transform
from assetgen.meshes.grid import grid_triangles
from assetgen.meshes.placement import poses

# Wider cards get more columns, so that a gust can cross them.
_COLUMN_METRES = 1.0
# Room round the paint for filtering, as a share of the image.
_PADDING = 0.012


def crossed_cards(
    *,
    width: float = 0.8,
    height: float = 0.6,
    planes: int = 2,
    segments: int = 4,
    trim_to: Texture | None = None,
    vary: Random | None = None,
) -> Mesh:
    """Planes through the Y axis, the first facing +Z, with true normals and wind weights.

    `trim_to` cuts away the parts where that texture is transparent. `vary` turns, shifts, leans,
    mirrors and shrinks each plane by chance, so that tufts of one texture differ.
    """
    return card_levels(
        [segments], width=width, height=height, planes=planes, trim_to=trim_to, vary=vary
    )[0]


def card_levels(
    segments: Sequence[int],
    *,
    width: float = 0.8,
    height: float = 0.6,
    planes: int = 2,
    trim_to: Texture | None = None,
    vary: Random | None = None,
) -> list[Mesh]:
    """The same `crossed_cards` with each number of segments, for LODs."""
    if planes < 1 or min(segments, default=0) < 1:
        raise AssetgenError("Cards need at least one plane of at least one segment.")
    columns = math.ceil(width / _COLUMN_METRES)
    require_vertices(planes * (sum(segments) + len(segments)) * (columns + 1))
    gaps = None if trim_to is None or trim_to.alpha is None else _gaps(trim_to.alpha)
    # Every other plane shows its back, so that neighbours do not repeat each other.
    turns = np.array([each * 180 / planes + each % 2 * 180 for each in range(planes)])
    places = _varied(vary, turns, width, height) if vary else poses(turn=turns)

    # All levels go through as one mesh, since NumPy's time here is for each call.
    knots = np.array(segments) + 1
    starts = knots.cumsum() - knots
    rise = np.concatenate([np.arange(rows + 1) / rows for rows in segments])
    left, right = np.zeros(len(rise)), np.ones(len(rise))
    if gaps is not None:
        top, left, right = _outline(*gaps, knots, starts)
        rise *= top
    across = columns + 1
    u = mix(left[:, None], right[:, None], np.arange(across) / columns).ravel()
    rise = rise.repeat(across)
    grids = [grid_triangles(rows, columns) for rows in segments]
    flat = Mesh(
        np.array([(u - 0.5) * width, rise * height, 0 * u]).T,
        np.concatenate([grid + start for grid, start in zip(grids, starts * across, strict=True)]),
        np.full((len(u), 3), (0, 0, 1)),
        np.array([u, 1 - rise]).T,
    )
    whole = transform(sway_by_height(flat), places)
    triangles = whole.triangles.reshape(planes, -1, 3)
    plane, levels = np.arange(planes)[:, None], []
    for first, count, grid in zip(starts * across, knots * across, grids, strict=True):
        own, triangles = triangles[:, : len(grid)], triangles[:, len(grid) :]
        renumbered = own - (first + plane * (len(u) - count))[..., None]
        vertices = first + np.arange(count) + plane * len(u)
        levels.append(whole.with_vertices(vertices.ravel(), renumbered.reshape(-1, 3)))
    return levels


def _varied(rng: Random, turns: Array, width: float, height: float) -> Array:
    """A matrix for each plane. Roots stay on the ground, and the tallest keeps its height."""
    planes = len(turns)
    turn, mirror, wide, tall, sideways, forward, x, z = (
        rng.stream("planes").uniform(-1, 1, (planes, 8)).T
    )
    shape = np.tile(np.eye(4), (planes, 1, 1))
    shape[:, 0, 0] = np.copysign(0.85 + 0.15 * wide, mirror)
    shape[:, 1, 1] = 1 - 0.17 * (tall.max() - tall)
    shape[:, 0, 1] = 0.2 * sideways * shape[:, 1, 1]
    shape[:, 2, 1] = 0.3 * forward * shape[:, 1, 1]
    shifts = np.stack([x - x.mean(), 0 * x, z - z.mean()], axis=1) * 0.12 * min(width, height)
    whole = rng.stream("turn").uniform(0, 360)
    return poses(at=shifts, turn=whole + turns + turn * 40 / planes) @ shape


def _gaps(alpha: Array) -> tuple[Array, Array]:
    """Heights that have paint, and (2, n) how far it is from the left and right, all in 0..1."""
    painted = np.ascontiguousarray(alpha[::-1]) > 0
    height, width = painted.shape
    # Eight pixels a byte, as `argmax` copies what it has to read backwards.
    bits = np.packbits(painted, axis=1)
    last = bits.shape[1] - 1 - (bits[:, ::-1] > 0).argmax(axis=1)
    ends = bits[np.arange(height), last]
    right = width - 8 * last - 8 + np.bitwise_count((ends & -ends) - 1)
    rows = np.full((2, height + 2), width)
    rows[:, 1:-1] = np.where(ends, [painted.argmax(axis=1), right], width)
    # Both the bottom and the top of each painted row have to fit.
    gaps = np.minimum(rows[:, 1:], rows[:, :-1])
    at = (gaps[0] < width).nonzero()[0]
    if not len(at):
        raise AssetgenError("The texture to trim to is wholly transparent.")
    return at / height, gaps.take(at, axis=1) / width


def _outline(at: Array, gaps: Array, knots: Array, starts: Array) -> tuple[float, Array, Array]:
    """The top, and each row of vertices' left and right end, in 0..1, round every visible pixel.

    Each level has some `knots`, which are its rows of vertices, and `starts` at the first of them.
    """
    top, count = min(at[-1] + _PADDING, 1), knots.sum()
    place = at / top * (knots[:, None] - 1)
    below = np.minimum(place.astype(np.intp), knots[:, None] - 2)
    sides = below + starts[:, None] + np.array([0, count])[:, None, None]
    # Of the knots below and above a gap, one has an even number in its level and one an odd.
    is_odd = below & 1
    pairs = np.array([sides + is_odd, sides + 1 - is_odd]).reshape(2, -1)
    share, limits = np.empty((2, *sides.shape))
    share[:], limits[:] = np.abs(place - below - is_odd), gaps[:, None]
    fitted = _under(pairs, share.ravel(), limits.ravel(), gaps.max(axis=1).repeat(count))
    left, right = np.maximum(fitted.reshape(2, -1) - _PADDING, 0)
    # Two edges that each hug their own side can cross where a row of vertices has no paint.
    overlap = np.maximum(left + right + _PADDING - 1, 0)
    return top, np.maximum(left - overlap, 0), 1 - np.maximum(right - overlap, 0)


def _under(knots: Array, share: Array, limits: Array, values: Array) -> Array:
    """Values at knots, from these first guesses, as high as keeps their polyline under `limits`.

    Each limit lies a `share` of the way between two `knots`, which is (2, n). No knot is in both
    of its rows, so all those of one row can rise at once.
    """
    weights = 1 - share, share
    # A limit that lies on one knot does not hold the other.
    loose = [(weight < 1e-6) * 2.0 for weight in weights]
    for kind in (0, 1):
        np.minimum.at(values, knots[kind], limits + loose[kind])
    slack = limits - weights[0] * values.take(knots[0]) - weights[1] * values.take(knots[1])
    levers = [1 / (weight + 1e-12) for weight in weights]
    for kind in (0, 1) * 4:
        room = np.full(len(values), 2.0)
        np.minimum.at(room, knots[kind], (slack + loose[kind]) * levers[kind])
        room *= 0.6 * (room < 2)
        values += room
        slack -= weights[kind] * room.take(knots[kind])
    return np.minimum(values, 1)
