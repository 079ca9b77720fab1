"""Branches as curves: places along them, and more branches grown from those places."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array, mix, unit
from assetgen.core.copying import Replaceable

UP = np.array([0.0, 1.0, 0.0])
# Successive turns by this many degrees never line up.
GOLDEN_ANGLE = 137.508


@dataclass(frozen=True, eq=False)
class Sites(Replaceable):
    """`n` places on the centre lines of branches, where something can grow."""

    at: Array
    """(n, 3)"""
    along: Array
    """(n, 3) the branch's unit direction there."""
    radius: Array
    """(n,) the branch's radius there."""
    weight: Array
    """(n,) its wind weight there."""
    base: Array
    """(n, 3) where the limb that carries the place leaves the trunk. On the trunk, `at` itself."""

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, rows: slice | Array) -> Self:
        return type(self)(*(values[rows] for values in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Branches(Replaceable):
    """The centre lines of `n` branches, each of `k` points from foot to tip."""

    paths: Array
    """(n, k, 3)"""
    radii: Array
    """(n, k)"""
    weights: Array
    """(n, k) wind weights."""
    bases: Array | None = None
    """(n, 3) as in `Sites`. None for trunks."""

    def __len__(self) -> int:
        return len(self.paths)

    def sites(self, which: ArrayLike, share: ArrayLike) -> Sites:
        """The places on the branches numbered `which`, at `share` of the way through its points."""
        rows, share = np.broadcast_arrays(np.atleast_1d(which), share)
        count = self.paths.shape[1]
        steps = share * (count - 1)
        before = np.minimum(steps.astype(np.intp), count - 2)
        past, first = steps - before, rows * count + before
        axes = self.paths.reshape(-1, 3).T
        start = axes.take(first, axis=1).T
        step = axes.take(first + 1, axis=1).T - start
        at = start + step * past[:, None]
        radius, weight = (
            mix(each.take(first), each.take(first + 1), past) for each in (self.radii, self.weights)
        )
        base = at if self.bases is None else self.bases.T.take(rows, axis=1).T
        return Sites(at, unit(step), radius, weight, base)


def bearings(heading: ArrayLike, elevation: ArrayLike = 0) -> Array:
    """Unit vectors for a heading in degrees about +Y (0 is +X), and degrees above the horizon."""
    turn, rise = np.broadcast_arrays(np.radians(heading), np.radians(elevation))
    return np.stack([np.cos(turn) * np.cos(rise), np.sin(rise), -np.sin(turn) * np.cos(rise)], -1)


def arcs(start: Array, via: Array, end: Array, segments: int) -> Array:
    """Curves that leave `start` towards `via` and bend to `end`, as (n, segments + 1, 3) points."""
    t = np.arange(segments + 1) / segments
    blend = np.array([(1 - t) ** 2, 2 * t * (1 - t), t * t]).T
    return blend @ np.stack([start, via, end], axis=1)


def branch(
    sites: Sites,
    via: Array,
    end: Array,
    segments: int = 4,
    *,
    thickness: ArrayLike = 0.6,
    taper: float = 0.75,
    weight: float = 0.6,
    crook: Array | None = None,
) -> Branches:
    """A branch from each site, along `arcs`, to a point.

    Its foot is on its parent's centre line and `thickness` times as thick, so the joint has no gap.
    It loses `taper` of that radius on the way, and its wind weight rises to `weight`.
    `crook`, (n, waves, 3) in metres, bends it from side to side between its ends.
    """
    t = np.arange(segments + 1) / segments
    paths = arcs(sites.at, via, end, segments)
    if crook is not None:
        paths += np.sin(np.pi * np.outer(t, 2 + np.arange(crook.shape[1]))) @ crook
    radii = np.outer(sites.radius * thickness, (1 - taper * t**0.8) * (t < 1))
    foot = sites.weight[:, None]
    return Branches(paths, radii, mix(foot, np.maximum(foot, weight), t), sites.base)
