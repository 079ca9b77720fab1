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
    require_vertices(planes * (max(segments) + 1) * (columns + 1))
    gaps = None if trim_to is None or trim_to.alpha is None else _gaps(trim_to.alpha)
    # Every other plane shows its back, so that neighbours do not repeat each other.
    turns = np.arange(planes) * 180 / planes + np.arange(planes) % 2 * 180
    places = _varied(vary, turns, width, height) if vary else poses(turn=turns)

    def cards(rows: int) -> Mesh:
        if gaps is None:
            rise, left, right = np.linspace(0, 1, rows + 1), np.zeros(rows + 1), np.ones(rows + 1)
        else:
            rise, left, right = _outline(*gaps, rows)
        u = mix(left[:, None], right[:, None], np.arange(columns + 1) / columns).ravel()
        rise = rise.repeat(columns + 1)
        card = Mesh(
            np.stack([(u - 0.5) * width, rise * height, 0 * u], axis=1),
            grid_triangles(rows, columns),
            np.tile((0, 0, 1), (len(u), 1)),
            np.stack([u, 1 - rise], axis=1),
        )
        return transform(sway_by_height(card), places)

    return [cards(rows) for rows in segments]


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
    rows = np.flatnonzero(painted.any(axis=1))
    if not len(rows):
        raise AssetgenError("The texture to trim to is wholly transparent.")
    height, width = painted.shape
    gaps = np.stack([side.argmax(axis=1)[rows] for side in (painted, painted[:, ::-1])])
    # Both the bottom and the top of each painted row have to fit.
    return np.concatenate([rows, rows + 1]) / height, np.tile(gaps, 2) / width


def _outline(at: Array, gaps: Array, segments: int) -> tuple[Array, Array, Array]:
    """Each row of vertices' height, left and right end, in 0..1, round every visible pixel."""
    rise = np.linspace(0, min(at[-1] + _PADDING, 1), segments + 1)
    left, right = np.maximum(_under(rise, at, gaps) - _PADDING, 0)
    # Two edges that each hug their own side can cross where a row of vertices has no paint.
    overlap = np.maximum(left + right + _PADDING - 1, 0)
    return rise, np.maximum(left - overlap, 0), 1 - np.maximum(right - overlap, 0)


def _under(knots: Array, x: Array, ys: Array) -> Array:
    """For each row of `ys`, values at the knots as high as keeps their polyline under it."""
    shares = np.maximum(1 - np.abs(x - knots[:, None]) / (knots[1] - knots[0]), 0)
    highest = ys.max(axis=1)[:, None, None]
    values = np.where(shares > 0, ys[:, None], highest).min(axis=2)
    reaches = [
        (knot, ys.take(near, 1) / shares[knot, near], shares.take(near, 1) / shares[knot, near])
        for knot, near in enumerate(map(np.flatnonzero, shares > 1e-6))
        if len(near)
    ]
    for knot, limits, weights in reaches * 4:
        values[:, knot] += 0.6 * (limits - values @ weights).min(axis=1)
    return np.minimum(values, 1)
