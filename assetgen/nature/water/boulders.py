"""Boulders that stand in a river."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from assetgen.asset import Asset, Random, Scatter
from assetgen.asset.bounds import box
from assetgen.asset.instances import upright
from assetgen.core.arrays import Array, smoothstep, unit
from assetgen.core.errors import AssetgenError
from assetgen.nature.water.flow_map import MOST_ROCKS
from assetgen.nature.water.river import River

# The least and the most of a boulder's height that is under the water's level.
_SUNK = 0.4, 0.8
# The largest radius in midstream and by a bank, in breadths of the river.
_LARGEST = 0.09, 0.2
_TRIES = 8


class Boulders(NamedTuple):
    copies: Scatter
    centres: Array
    """(n, 2) X and Z."""
    radii: Array


def boulders_in(
    rng: Random,
    river: River,
    model: Asset,
    count: int,
    ground: Callable[[Array, Array], Array],
    corner: Array,
) -> Boulders:
    """Up to `count` copies that stand on the bed and break the surface, within the XZ `corner`."""
    if not 1 <= count <= MOST_ROCKS:
        raise AssetgenError(f"A river takes 1 to {MOST_ROCKS} boulders, not {count}.")
    if not model.parts:
        raise AssetgenError("A boulder needs a model with a mesh, such as that of the rock recipe.")
    low, high = box(np.concatenate([part.mesh.positions + part.at for part in model.parts]))
    own_radius = (high - low)[::2].mean() / 2.15
    tallness = (high - low)[1] / max(own_radius, 1e-9)
    points, radii, largest = _candidates(rng, river, _TRIES * count)

    def under(radii: Array) -> Array:
        rim = points[:, ::2] @ (1, 1j) + 0.9 * radii * np.exp(1j * np.arange(6)[:, None])
        return np.asarray(ground(rim.real, rim.imag))

    # One in deep water must be larger to break the surface. One on a fall never does.
    radii = np.maximum(
        radii, 1.15 * (points[:, 1] - under(radii).min(axis=0)) / (_SUNK[1] * tallness + 1e-9)
    )
    feet = np.minimum(under(radii).min(axis=0), points[:, 1] - _SUNK[0] * tallness * radii)
    fits = (points[:, 1] - feet <= _SUNK[1] * tallness * radii) & (radii <= largest)
    fits &= np.ptp(under(radii), axis=0) < 0.8 * tallness * radii
    fits &= (np.abs(points[:, ::2]) + radii[:, None] < corner).all(axis=1)
    kept: list[int] = []
    for index in np.flatnonzero(fits):
        gaps = np.linalg.norm(points[kept] - points[index], axis=1)
        if len(kept) < count and (gaps > 0.8 * (radii[kept] + radii[index])).all():
            kept.append(int(index))
    if not kept:
        raise AssetgenError("No boulder would break the river's surface. Give a taller model.")
    scales = radii[kept] / own_radius
    at = np.c_[points[kept, 0], feet[kept] - scales * low[1], points[kept, 2]]
    turns = rng.stream("turns").uniform(0, 2 * np.pi, len(at))
    return Boulders(
        Scatter.of(model, upright(at, scales, turns), "boulders"), at[:, ::2], radii[kept]
    )


def _candidates(rng: Random, river: River, count: int) -> tuple[Array, Array, Array]:
    """Points on the surface, radii, and their limits. Most are in rapids and by the banks."""
    chance, line = rng.stream("places"), river.line
    pace = river.speeds / np.median(river.speeds[river.speeds > 0])
    odds = smoothstep(0, 0.4, pace) * (1 + 4 * smoothstep(1.3, 2.5, pace))
    at = chance.choice(len(line), count, p=odds / odds.sum())
    across = 1.1 * chance.choice((-1, 1), count) * chance.random(count) ** 0.25
    breadths = river.breadths[at]
    x, z = unit(np.gradient(line[:, ::2], axis=0))[at].T
    points = line[at] + np.c_[z, 0 * z, -x] * (0.5 * across * breadths)[:, None]
    largest = breadths * np.interp(np.abs(across), (0.6, 1.1), _LARGEST)
    return points, largest * (0.25 + 0.75 * chance.random(count) ** 2), largest
