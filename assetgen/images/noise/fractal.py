"""Fractal noise that is periodic by construction, at any size."""

from typing import Literal, TypeAlias, get_args

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import require_side
from assetgen.images.noise import fourier, lattice
from assetgen.images.noise.lattice import Octave

Basis: TypeAlias = Literal["opensimplex", "perlin", "worley", "spectral"]

_BASES = {
    "opensimplex": fourier.opensimplex,
    "perlin": lattice.perlin,
    "worley": lattice.worley,
    "spectral": fourier.spectral,
}


def noise(
    rng: Random,
    size: int,
    basis: Basis = "perlin",
    *,
    frequency: int = 4,
    octaves: int = 4,
    roughness: float = 0.5,
    stretch: float = 1.0,
) -> Array:
    """A (size, size) float32 tile in 0..1 with a mean of 0.5.

    The first octave has `frequency` cells down the tile. Each further one has twice as many and
    `roughness` times the amplitude. `stretch` lengthens the cells along U. `size` changes only
    the resolution: octaves too fine for it are left out.
    """
    require_side(size)
    if basis not in _BASES:
        raise unknown("noise basis", basis, get_args(Basis))
    if frequency < 1 or octaves < 1 or stretch <= 0:
        raise AssetgenError(
            "Noise needs a frequency and octaves of 1 or more, and stretch above 0."
        )
    return _centred(
        _BASES[basis](octaves_of(rng, size, frequency, octaves, roughness, stretch), size)
    )


def octaves_of(
    rng: Random, size: int, frequency: int, count: int, roughness: float = 0.5, stretch: float = 1.0
) -> list[Octave]:
    """Up to `count` octaves, without those that are too fine for the size."""
    finest = max(1, size // 2)
    layers: list[Octave] = []
    for level in range(count):
        rows = frequency * 2**level
        columns = max(1, round(rows / stretch))
        if layers and max(rows, columns) > finest:
            break
        stream = rng.stream(f"octave {level}")
        layers.append(Octave(stream, min(rows, finest), min(columns, finest), roughness**level))
    return layers


def _centred(field: Array) -> Array:
    # Band by band, so that the field crosses the cache twice. BLAS sums faster than `sum` does.
    pieces, ones = [field[rows] for rows in bands(*field.shape)], np.ones(len(field), np.float32)
    totals, lows, highs = np.array([((p @ ones).sum(), p.min(), p.max()) for p in pieces]).T
    mean = np.float32(totals.sum(dtype=np.float64) / field.size)
    reach = max(highs.max() - mean, mean - lows.min(), 1e-6)
    # A hair under a half, so that rounding cannot leave 0..1.
    gain = np.float32(0.49999 / reach)
    for piece in reversed(pieces):
        piece *= gain
        piece += 0.5 - mean * gain
    return field
