"""Upright planes that carry a cut-out texture."""

import math

import numpy as np

from assetgen.arrays import Array, mix
from assetgen.asset import Mesh, Texture
from assetgen.errors import AssetgenError
from assetgen.geometry.edit import sway_by_height, transform
from assetgen.geometry.grid import grid_triangles
from assetgen.geometry.placement import poses
from assetgen.limits import require_vertices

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
) -> Mesh:
    """Planes through the Y axis, the first facing +Z, with true normals and wind weights.

    `trim_to` cuts away the parts where that texture is transparent.
    """
    if planes < 1 or segments < 1:
        raise AssetgenError("Cards need at least one plane of at least one segment.")
    columns = math.ceil(width / _COLUMN_METRES)
    require_vertices(planes * (segments + 1) * (columns + 1))
    if trim_to is None or trim_to.alpha is None:
        rise = np.linspace(0, 1, segments + 1)
        left, right = np.zeros_like(rise), np.ones_like(rise)
    else:
        rise, left, right = _outline(trim_to.alpha, segments)
    u = mix(left[:, None], right[:, None], np.linspace(0, 1, columns + 1)).ravel()
    rise = rise.repeat(columns + 1)
    card = Mesh(
        np.stack([(u - 0.5) * width, rise * height, 0 * u], axis=1),
        grid_triangles(segments, columns),
        uvs=np.stack([u, 1 - rise], axis=1),
    )
    # Every other plane shows its back, so that neighbours do not repeat each other.
    turns = np.arange(planes) * 180 / planes + np.arange(planes) % 2 * 180
    return transform(sway_by_height(card), poses(turn=turns))


def _outline(alpha: Array, segments: int) -> tuple[Array, Array, Array]:
    """Each row of vertices' height, left and right end, in 0..1, round every visible pixel."""
    painted = alpha[::-1] > 0
    rows = np.flatnonzero(painted.any(axis=1))
    if not len(rows):
        raise AssetgenError("The texture to trim to is wholly transparent.")
    height, width = painted.shape
    rise = np.linspace(0, min((rows[-1] + 1) / height + _PADDING, 1), segments + 1)
    # Both the bottom and the top of each painted row have to fit.
    at = np.concatenate([rows, rows + 1]) / height
    gaps = (np.tile(side.argmax(axis=1)[rows], 2) / width for side in (painted, painted[:, ::-1]))
    left, right = (np.maximum(_under(rise, at, gap) - _PADDING, 0) for gap in gaps)
    # Two edges that each hug their own side can cross where a row of vertices has no paint.
    overlap = np.maximum(left + right + _PADDING - 1, 0)
    return rise, np.maximum(left - overlap, 0), 1 - np.maximum(right - overlap, 0)


def _under(knots: Array, x: Array, y: Array) -> Array:
    """Values at the knots, as high as they can go with their polyline under every point."""
    shares = np.maximum(1 - np.abs(x - knots[:, None]) / (knots[1] - knots[0]), 0)
    values = np.where(shares > 0, y, y.max()).min(axis=1)
    for _ in range(4):
        for knot, share in enumerate(shares):
            near = share > 1e-6
            if near.any():
                values[knot] += 0.6 * ((y - values @ shares)[near] / share[near]).min()
    return np.minimum(values, 1)
