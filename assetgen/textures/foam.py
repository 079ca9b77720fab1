"""Foam: bubbles of several sizes, which open into lace as a threshold rises."""

import numpy as np

from assetgen.arrays import Array
from assetgen.asset import Random
from assetgen.errors import AssetgenError
from assetgen.limits import require_side
from assetgen.textures import spectra
from assetgen.textures.lattice import neighbour_distances
from assetgen.textures.masks import swirled, with_coverage
from assetgen.textures.octave import Octave


def foam(
    rng: Random,
    size: int,
    *,
    frequency: int = 7,
    bubbles: float = 0.6,
    clumping: float = 0.4,
    swirl: float = 0.5,
) -> Array:
    """A float32 tile in 0..1 of which a threshold `t` leaves 1 - `t`, so foam thins evenly.

    `frequency` counts the largest holes across it. `bubbles` riddles the walls between them, and
    `clumping` gathers the foam into rafts.
    """
    require_side(size)
    if frequency < 1:
        raise AssetgenError(f"Foam needs a frequency of 1 or more, not {frequency}.")
    field = _cells(rng.stream("holes"), size, frequency)
    for name, finer, depth in (("bubbles", 2.3, 0.9), ("froth", 5.6, 0.55)):
        if bubbles:
            layer = _cells(rng.stream(name), size, round(frequency * finer))
            layer *= np.float32(bubbles * depth)
            layer += np.float32(1 - bubbles * depth)
            field *= layer
            del layer
    rafts = spectra.band(rng.stream("rafts"), max(frequency * 0.5, 1), 0.5)
    field += spectra.drawn(rafts * (0.16 * clumping), size)
    return with_coverage(swirled(rng, field, frequency, swirl), 0.5, 1)


def _cells(stream: "np.random.Generator", size: int, count: int) -> Array:
    """0 in the middle of each bubble and about 1 on its walls: round within, polygonal without."""
    field = np.empty((size, size), np.float32)
    for rows, squares in neighbour_distances(Octave(stream, count, count, 1), size):
        # A point's pull ends within one cell and a bit, before it drops out of the nine.
        pull = np.maximum(1 / (squares + 1e-6) - 1 / 1.21, 1e-4)
        pull *= pull
        others = 1 - pull.max(axis=0) / pull.sum(axis=0)
        field[rows] = np.sqrt(np.sqrt(2 * others + 1e-4))
    return field
