"""Boxes round an asset, as (2, 3) arrays of the low and high corner."""

from collections.abc import Iterable

import numpy as np

from assetgen.arrays import Array
from assetgen.asset.asset import Part
from assetgen.effects import Water


def box(points: Array) -> Array:
    return np.array([points.min(axis=0), points.max(axis=0)])


def rest_bounds(parts: Iterable[Part]) -> Array:
    return box(np.concatenate([box(part.mesh.positions) + part.at for part in parts]))


def swaying_bounds(parts: Iterable[Part]) -> Array:
    """Holds every vertex in any wave, and in a wind of any direction and strength."""
    return box(np.concatenate([_reach(part) + _swell(part) + part.at for part in parts]))


def wave_rise(water: Water) -> float:
    """The height of a crest where all the waves meet."""
    return water.wave_amplitude * sum(water.wave_falloff**n for n in range(water.wave_count))


def _swell(part: Part) -> Array:
    if not isinstance(water := part.material.surface, Water):
        return np.zeros((2, 3))
    reach = wave_rise(water) * np.array([water.wave_steepness, 1, water.wave_steepness])
    return np.array([-reach, reach])


def _reach(part: Part) -> Array:
    positions, sway, wind = part.mesh.positions, part.mesh.sway, part.material.wind
    if wind is None or sway is None:
        return box(positions)
    turn = sway.weight * np.pi / 2
    arc = np.linalg.norm(sway.stem, axis=1) / np.sinc(np.hypot(*sway.curl.T) * turn / np.pi)
    # A vertex moves no further than its arc times the added angle, and stays within that arc's
    # length of its anchor.
    travel, arc = (arc * turn * wind.max_bend)[:, None], arc[:, None]
    low = np.maximum(-travel, -arc - sway.stem)
    high = np.minimum(travel, arc - sway.stem)
    standing = sway.hanging < 0.5
    factor = np.where(standing, -wind.vertical_bend, abs(wind.vertical_bend))
    low[:, 1], high[:, 1] = np.sort([low[:, 1] * factor, high[:, 1] * factor], axis=0)
    low[standing, 1] = np.maximum(low[:, 1], -np.maximum(sway.stem[:, 1], 0))[standing]
    return box(np.concatenate([positions + low, positions + high]))
