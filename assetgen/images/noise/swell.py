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
    # Two more rows and columns: a place can round up to the tile's side, and has a neighbour.
    flat, stride = np.pad(tile, (0, 2), "wrap").ravel(), _TILE + 2

    def split(metres: Array) -> tuple[Array, Array]:
        texels = np.asarray(metres * (_TILE / 8 / size))
        texels = texels - np.floor(texels / _TILE) * _TILE
        whole = np.floor(texels)
        return texels - whole, whole.astype(np.intp)

    def at(x: Array, z: Array) -> Array:
        (u, column), (v, row) = split(x), split(z)
        index = row * stride + column
        a, b, c, d = (flat[step:].take(index, mode="clip") for step in (0, 1, stride, stride + 1))
        return mix(mix(a, b, u), mix(c, d, u), v)

    return at
