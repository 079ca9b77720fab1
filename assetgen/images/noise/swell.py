"""Smooth noise as a function of a place on the ground."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, mix
from assetgen.images.noise.fractal import noise

Plan: TypeAlias = Callable[[Array, Array], Array]

_TILE = 128


def swell(rng: Random, size: float) -> Plan:
    """Smooth noise in -1..1, as a function of X and Z, with bumps about `size` metres across."""
    tile = np.tanh(noise(rng, _TILE, frequency=8, octaves=2) * 4.4 - 2.2)

    def at(x: Array, z: Array) -> Array:
        (u, column), (v, row) = (np.modf(each * (_TILE / 8 / size) % _TILE) for each in (x, z))
        corners = [
            [tile[(row.astype(int) + j) % _TILE, (column.astype(int) + i) % _TILE] for i in (0, 1)]
            for j in (0, 1)
        ]
        return mix(mix(corners[0][0], corners[0][1], u), mix(corners[1][0], corners[1][1], u), v)

    return at
