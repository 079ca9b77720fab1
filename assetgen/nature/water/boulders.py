"""Boulders that stand in a river."""

import numpy as np

from assetgen.asset import Asset, Random, Scatter
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array, smoothstep, unit
from assetgen.core.errors import AssetgenError
from assetgen.nature.planting.footing import upright
from assetgen.nature.water.flow_map import MOST_ROCKS
from assetgen.nature.water.river import River

# The share of a boulder's height that is under water.
_SUNK = 0.42


def places_in(rng: Random, river: River, count: int) -> tuple[Array, Array]:
    """Points on the surface, and radii. Most are in rapids, beside falls and by the banks."""
    if not 1 <= count <= MOST_ROCKS:
        raise AssetgenError(f"A river takes 1 to {MOST_ROCKS} boulders, not {count}.")
    chance, line = rng.stream("places"), river.line
    pace = river.speeds / np.median(river.speeds[river.speeds > 0])
    odds = smoothstep(0, 0.4, pace) * (1 + 5 * smoothstep(1.2, 2, pace))
    at = chance.choice(len(line), 4 * count, p=odds / odds.sum())
    across = chance.choice((-1, 1), len(at)) * chance.random(len(at)) ** 0.45
    radii = river.breadths[at] * (0.05 + 0.2 * chance.random(len(at)) ** 2 * np.abs(across))
    # One on the face of a fall would hang there, so those go to its sides, and are large.
    rise = np.abs(np.gradient(line[:, 1])) / np.linalg.norm(line[1, ::2] - line[0, ::2])
    falling = rise[at] > 0.35
    across = np.where(falling, 1.2 * np.sign(across), across)
    radii += 0.12 * river.breadths[at] * falling
    x, z = unit(np.gradient(line[:, ::2], axis=0))[at].T
    points = line[at] + np.c_[z, 0 * z, -x] * (0.5 * across * river.breadths[at])[:, None]
    kept: list[int] = []
    for index in range(len(at)):
        gaps = np.linalg.norm(points[kept] - points[index], axis=1)
        if len(kept) < count and (gaps > 0.8 * (radii[kept] + radii[index])).all():
            kept.append(index)
    return points[kept], radii[kept]


def boulders(rng: Random, model: Asset, points: Array, radii: Array, beds: Array) -> Scatter:
    """Copies of a model with those radii at the waterline, which reach down to the `beds`."""
    if not model.parts:
        raise AssetgenError("A boulder needs a model with a mesh, such as that of the rock recipe.")
    low, high = box(np.concatenate([part.mesh.positions + part.at for part in model.parts]))
    scales = 2.15 * radii / (high - low)[::2].mean()
    heights = scales * (high - low)[1]
    feet = np.clip(beds, points[:, 1] - 0.65 * heights, points[:, 1] - _SUNK * heights)
    at = np.c_[points[:, 0], feet - scales * low[1], points[:, 2]]
    turns = rng.stream("turns").uniform(0, 2 * np.pi, len(at))
    return Scatter.of(model, upright(at, scales, turns), "boulders")
