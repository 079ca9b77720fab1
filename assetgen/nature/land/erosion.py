"""Wears valleys into ground by the stream power law, from coarse grids to fine."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands, mix, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.images.filters.resample import resample
from assetgen.nature.land.drainage import Drainage, blur, grid_of, routed, sampled, softened

_COARSEST = 24
# Steps on each grid. The coarse ones lay out the valleys, and each finer one only adds branches.
_STEPS = (10, 12, 5, 3, 2, 1)
_RATE = 0.16
# A stream stops cutting at a slope that falls with its catchment to this power.
_CONCAVITY = 0.42
_REPOSE = float(np.tan(np.radians(33)))
_FLOOR_GRID = 257


def erode(
    rng: Random,
    heights: ArrayLike,
    width: float,
    strength: float = 0.6,
    sea_level: float | None = None,
) -> Array:
    """The heights, `width` metres along X, with valleys, ridges, scree and level valley floors.

    `strength` runs from 0 to 1. Streams end at the rim, or at `sea_level`.
    """
    given = grid_of(heights, width)
    if not 0 <= strength <= 1:
        raise AssetgenError(f"Erosion's strength must be 0 to 1, not {strength}.")
    grids = [given]
    while max(grids[-1].shape) > 2 * _COARSEST and min(grids[-1].shape) > 8:
        rows, columns = ((side + 1) // 2 for side in grids[-1].shape)
        grids.append(resample(blur(grids[-1]), (rows, columns)))
    typical = float(np.hypot(*np.gradient(grids[-1], width / grids[-1].shape[1])).mean())
    if not strength or not typical:
        return given.copy()
    ground = before = grids[-1]
    floored = False
    for level, uneroded in enumerate(reversed(grids)):
        chance, step = rng.stream(f"grid {level}"), width / (uneroded.shape[1] - 1)
        detail, before = uneroded - resample(before, uneroded.shape), uneroded
        ground = detail + _meandering(resample(ground, uneroded.shape), chance)
        dry = 1 if sea_level is None else smoothstep(0, 2 * typical * step, ground - sea_level)
        slope = np.hypot(*np.gradient(ground, step)).clip(0, 1)
        grain = blur(chance.random(ground.shape, np.float32) - 0.5)
        ground += grain * slope * dry * (1.7 * strength * step)
        for _ in range(_STEPS[min(level, len(_STEPS) - 1)]):
            streams = routed(ground, width, sea_level, chance)
            ground = _slumped(_incised(streams, _RATE * strength, typical, sea_level), step)
        ground = mix(ground, blur(ground), 0.6)
        if not floored and (max(ground.shape) >= _FLOOR_GRID or uneroded is given):
            ground, floored = _floored(routed(ground, width, sea_level), strength), True
    # A trace of each hollow stays, since water cannot tell which way to cross a true flat.
    return mix(ground, routed(ground, width, sea_level).water_level, 0.97)


def _meandering(ground: Array, chance: "np.random.Generator") -> Array:
    """Bends what the last grid cut, which would otherwise run along its rows and columns."""
    rows, columns = ground.shape
    bends = chance.uniform(-1.6, 1.6, (2, rows // 9 + 2, columns // 9 + 2))
    bends[0, [0, -1]] = bends[1, :, [0, -1]] = 0
    down, across = (resample(each, ground.shape) for each in bends)
    down += np.arange(rows, dtype=np.float32)[:, None]
    across += np.arange(columns, dtype=np.float32)
    return np.vstack([sampled(ground, down[band], across[band]) for band in bands(rows, columns)])


def _incised(streams: Drainage, rate: float, typical: float, sea_level: float | None) -> Array:
    """One implicit step: each cell sinks towards its receiver's new height."""
    heights, catchment = streams.heights.ravel(), streams.catchment.ravel()
    apart = np.abs(streams.receivers - np.arange(heights.size))
    straight = (apart == 1) | (apart == streams.heights.shape[1])
    run = np.where(straight, np.float32(streams.step), np.float32(streams.step * 2**0.5))
    share = catchment / (heights.size * streams.step**2)
    fall = run * np.minimum(typical * 0.02 * share**-_CONCAVITY, 4 * typical)
    below = heights.take(streams.receivers)
    if sea_level is not None:
        fall += (sea_level - below).clip(0)
    power = rate * np.sqrt(catchment) / run * (heights - below > fall)
    passed = power / (1 + power)
    cut = streams.downstream(mix(heights, fall, passed), passed)
    # Hollows silt up, so that the valleys join.
    silt = streams.water_level - streams.heights
    return cut.reshape(silt.shape) + 0.5 * silt


def _slumped(ground: Array, step: float) -> Array:
    """Some of what stands steeper than loose stone can slides down, and lies below as scree."""
    for _ in range(2):
        for turned in (ground, ground.T):
            rise = turned[1:] - turned[:-1]
            slid = 0.12 * (rise - rise.clip(-_REPOSE * step, _REPOSE * step))
            turned[1:] -= slid
            turned[:-1] += slid
    return ground


def _floored(streams: Drainage, strength: float) -> Array:
    """Streams wander over their valleys, and plane the ground beside them down to their level."""
    reach = 0.05 * strength * float(np.ptp(streams.heights)) + 1e-9
    above = streams.above_stream
    planed = above * smoothstep(2 * reach, 0.2 * reach, above) * smoothstep(0.7, 0.3, streams.slope)
    floor = softened(smoothstep(reach, 0, above), 100)
    ground = streams.heights - 0.8 * softened(planed, 120)
    return mix(ground, softened(ground, 64), floor)
