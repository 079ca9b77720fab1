"""The one palette texture of the low-poly style, and the swatch that a colour takes from it."""

from functools import cache

import numpy as np

from assetgen.asset import Texture
from assetgen.core.arrays import Array, bands
from assetgen.core.colours import to_linear, to_srgb

_ACROSS = 32
# A swatch fills one block of a GPU's compressed formats, so that compression cannot mix two.
_SWATCH_PIXELS = 4
_VALUES = (1, 0.78, 0.56, 0.34)
# Colours this close share a swatch, which bounds the search however many faces there are.
_STEPS = 31


@cache
def _swatches() -> Array:
    """(n, 3) bytes, row by row. Hues run across, and each value has a band of saturations."""
    hue = np.arange(_ACROSS)[:, None] * 6 / _ACROSS
    pure = np.clip(np.abs((hue + np.array([0, 4, 2])) % 6 - 3) - 1, 0, 1)
    saturation = np.linspace(0, 0.92, _ACROSS // len(_VALUES))[:, None, None]
    colours = np.multiply.outer(_VALUES, 1 - saturation * (1 - pure))
    return np.rint(colours * 255).astype(np.uint8).reshape(-1, 3)


def palette() -> Texture:
    grid = _swatches().reshape(_ACROSS, _ACROSS, 3)
    return Texture(grid.repeat(_SWATCH_PIXELS, 0).repeat(_SWATCH_PIXELS, 1), name="palette")


def from_palette(colours: Array) -> tuple[Array, Array]:
    """For (n, 3) linear colours: the UV of a swatch, and the tint that makes it exact.

    Tints only darken, so it is the nearest swatch that is no darker in any channel.
    """
    colours, swatches = colours.clip(0, 1), _swatches() / np.float32(255)
    steps = np.ceil(to_srgb(colours) * _STEPS - 1e-4).astype(int)
    _, first, which = np.unique(steps @ (_STEPS + 1) ** np.arange(3), True, True)
    wanted = (steps[first] / _STEPS).astype(np.float32)
    nearest = np.empty(len(wanted), int)
    for rows in bands(len(wanted), len(swatches)):
        over = swatches - wanted[rows, None]
        nearest[rows] = np.where(over < 0, 9, over**2).sum(axis=2).argmin(axis=1)
    chosen = nearest[which]
    uvs = (np.stack(np.divmod(chosen, _ACROSS)[::-1], axis=1) + 0.5) / _ACROSS
    return uvs, np.minimum(colours / to_linear(swatches[chosen]), 1)
