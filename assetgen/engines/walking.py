"""The walker that the Godot scene and the three.js page share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Part
from assetgen.asset.bounds import rest_bounds, without_surround
from assetgen.core.arrays import Array

# The share of the ground, on each side, that it keeps off where a horizon lies beyond.
_FRINGE = 0.025


@dataclass(frozen=True)
class Walker:
    """In metres, seconds and degrees."""

    eye: float = 1.7
    radius: float = 0.35
    walk: float = 3.0
    run: float = 9.0
    jump: float = 1.1
    gravity: float = 16.0
    steepest: float = 50.0
    wades: float = 1.2
    """It floats in water that is deeper."""
    lens: float = 60.0
    least_ground: float = 12.0
    """Anything narrower is an object to walk round, and not a place to walk in."""


WALKER = Walker()


def within_horizon(parts: Sequence[Part]) -> Array | None:
    """(2, 3) round the ground to walk on, if far hills surround it."""
    if len(inner := without_surround(parts)) == len(parts):
        return None
    # Nothing is planted to be seen from close by on the far hills, nor on the join with them.
    area = rest_bounds(inner)
    return area + _FRINGE * np.ptp(area, axis=0) * [[1, 0, 1], [-1, 0, -1]]


def walk_scene(bundle: str) -> str:
    """The file of Godot's."""
    return f"{bundle}_walk.tscn"
