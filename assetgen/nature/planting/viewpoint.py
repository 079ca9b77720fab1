"""Finds a place in a planted level from which a walker sees much of it."""

from collections.abc import Sequence

import numpy as np

from assetgen.asset import Scatter, Shot
from assetgen.core.arrays import Array
from assetgen.effects.meadow.effect import Meadow
from assetgen.nature.planting.plan_grid import PlanGrid
from assetgen.nature.planting.site import Site

# Metres: half the width of the region that is searched, how far one looks, and from how high.
_REGION, _SIGHT, _EYE = 60, 45, 2.2
_PLACES, _HEADINGS, _RAYS = 200, 12, 9
# Degrees from the middle of the picture to its side, and to its foot.
_HALF_WIDTH, _HALF_HEIGHT = 38, 25
_LOWEST_IN_THE_WAY, _LEAST_WIDTH = 1.1, 12


def viewpoint(site: Site, scatters: Sequence[Scatter]) -> Shot | None:
    """A view over open, planted ground, with water or something tall beyond if there is any.

    A level that is too small to walk in has none.
    """
    if np.subtract(site.high, site.low)[::2].max() < _LEAST_WIDTH:
        return None
    stands = [(each, each.instances.records["position"]) for each in scatters]
    roots = np.concatenate([at[:: 1 + len(at) // 2000] for _, at in stands])
    middle = roots[np.linalg.norm(roots - np.median(roots, axis=0), axis=1).argmin()]
    low, high = np.maximum(middle - _REGION, site.low), np.minimum(middle + _REGION, site.high)
    grid = PlanGrid.over(low, np.maximum(high, low), 256, finest=0.25)
    level = site.level
    near = (level.corners.max(axis=1) >= low) & (level.corners.min(axis=1) <= high + 30)
    listed = np.flatnonzero(near[:, [0, 2]].all(axis=1) & (level.corners[:, 0, 1] < high[1] + 30))
    floor, faces = grid.highest(level.corners[listed])
    is_ground, is_water = (
        (faces >= 0) & each[listed[faces]] for each in (site.ground, level.water)
    )

    tops, interest = floor.copy(), 1.0 * is_ground + 1.3 * is_water
    for scatter, at in stands:
        at = at[((at >= low) & (at <= high))[:, ::2].all(axis=1)]
        _stamp(grid, scatter, at, tops, interest)
    is_tall = tops > floor + _LOWEST_IN_THE_WAY
    is_built = (faces >= 0) & ~is_ground & ~is_water
    is_open = is_ground & ~is_tall
    rows, columns = np.nonzero(is_open if is_open.any() else faces >= 0)
    if not len(rows):
        return None
    some = (np.arange(_PLACES) * 0.6180339887 % 1 * len(rows)).astype(int)
    x, z = grid.centres(rows[some], columns[some])
    y = floor[rows[some], columns[some]] + _EYE

    # Axes: place, heading, ray, step.
    headings = np.radians(np.arange(_HEADINGS) * 360 / _HEADINGS)
    turns = (headings[:, None] + np.radians(np.linspace(-1, 1, _RAYS) * _HALF_WIDTH))[..., None]
    steps = np.arange(1.0, _SIGHT)
    cells = grid.cells(
        x[:, None, None, None] + np.sin(turns) * steps,
        z[:, None, None, None] - np.cos(turns) * steps,
    )
    rim = np.ones(grid.shape, bool)
    rim[1:-1, 1:-1] = False
    tops[rim], interest[rim], is_tall[rim] = -np.inf, 0, False
    rises = (tops[cells] - y[:, None, None, None]) / steps
    seen = rises >= np.maximum.accumulate(rises, axis=-1)
    seen &= np.abs(rises) < np.tan(np.radians(_HALF_HEIGHT))
    backdrop = ((is_tall[cells] | (is_built[cells] & (rises > 0))) & (steps > 9)).any(axis=-1)
    in_the_face = (rises[..., :7] > -0.05).any(axis=-1) | is_tall[cells][..., :6].any(axis=-1)
    void = np.isinf(rises[..., :24]).mean(axis=-1)
    # The lower half of the picture is the first few metres.
    foreground = (seen * is_ground[cells] * interest[cells])[..., :10].sum(axis=-1)
    scores = (seen * interest[cells]).sum(axis=-1) + 3 * foreground
    scores = (scores + 16 * backdrop - 30 * in_the_face - 70 * void).sum(axis=-1)
    scores += 150 * (seen & is_water[cells]).any(axis=(-1, -2))
    place, heading = np.unravel_index(scores.argmax(), scores.shape)

    eye = np.array([x[place], y[place], z[place]])
    ahead = np.array([np.sin(turn := headings[heading]), 0, -np.cos(turn)])
    target = eye + 15 * ahead
    # The sun stands behind the left shoulder, as it does in other previews.
    sun = (-38 - np.degrees(turn) + 180) % 360 - 180, 42
    return Shot(tuple(eye), tuple(target), 2 * _HALF_HEIGHT, sun)


def _stamp(grid: PlanGrid, scatter: Scatter, at: Array, tops: Array, interest: Array) -> None:
    """Raises `tops` where tall plants stand, and `interest` where low ones do."""
    from scipy.ndimage import maximum_filter

    if not len(at) or isinstance(scatter.levels[0][0].material.surface, Meadow):
        return
    points = np.concatenate([part.mesh.positions for part in scatter.levels[0]])
    height, cells = points[:, 1].max(), grid.cells(at[:, 0], at[:, 2])
    if height < _LOWEST_IN_THE_WAY:
        interest[cells] += 1.5 * (interest[cells] < 2)
        return
    # Only what reaches down to the eye is in the way.
    radius = np.hypot(*points[points[:, 1] < 1.5 * _EYE][:, ::2].T).max(initial=0)
    raised = np.full(grid.shape, -np.inf, np.float32)
    raised[cells] = at[:, 1] + min(height, 1.5 * _EYE)
    np.maximum(tops, maximum_filter(raised, 1 + 2 * round(radius / grid.cell + 0.5)), out=tops)
