"""Caustics: sunlight traced through a wavy surface to the bed below."""

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side
from assetgen.images.noise import spectra

# Cells of the grid that gathers the light, and rays, along one side.
_FEWEST_CELLS, _MOST_CELLS, _RAYS_PER_CELL = 128, 1280, 1.5


def caustics(
    rng: Random, size: int, *, frequency: int = 7, focus: float = 1.0, blur: float = 0.3
) -> Array:
    """Tiling caustics, float32 in 0..1: bright filaments under about `frequency` waves across.

    `focus` is the depth: soft patches of light at 0.4, a sharp net at 1 and a tangle at 2.
    """
    require_side(size)
    if frequency < 1 or focus <= 0 or blur < 0:
        raise AssetgenError("Caustics need frequency from 1, focus above 0 and blur from 0.")
    surface = spectra.band(rng.stream("surface"), frequency, 0.45)
    squared = np.square(np.hypot(*spectra.cycles(surface.shape[1] - 1)))
    surface /= np.maximum(squared, (0.7 * frequency) ** 2)
    curvature = (2 * np.pi) ** 2 * spectra.variance(surface * squared) ** 0.5

    sigma = max((0.006 + 0.03 * blur) / frequency, 0.8 / _MOST_CELLS)
    cells = int(np.clip(np.ceil(0.9 / sigma / 64) * 64, _FEWEST_CELLS, _MOST_CELLS))
    # Near the vertical, refraction bends a ray in proportion to the slope that it meets.
    bend = spectra.gradient(surface * (1.3 * focus / curvature), int(cells * _RAYS_PER_CELL) + 1)
    light = spectra.spectrum_of(_gathered(bend, cells))
    spread = -2 * (np.pi * np.hypot(*spectra.cycles(light.shape[1] - 1)) * sigma) ** 2
    # A faint halo stands for light scattered in the water.
    light *= 0.8 * np.exp(spread) + 0.2 * np.exp(np.maximum(spread * 30, -60))

    field = spectra.drawn(light, size)
    for rows in bands(size, size):
        bright = np.maximum(field[rows] - 0.25, 0)
        # Too faint to see, but it ranks the dark pixels, which a high coverage must do.
        faint = 1e-6 * (1 + field[rows])
        field[rows] = -np.expm1(-0.3 * bright**2 / (0.6 + 0.7 * bright) - faint)
    return field


def _gathered(bend: Array, cells: int) -> Array:
    """The light in each cell, 1 on average. A ray is shared among the four cells nearest to it."""
    rays = len(bend)
    start = (np.arange(rays, dtype=np.float32) + 0.5) / rays
    x, y = (start + bend.real) * cells - 0.5, (start[:, None] + bend.imag) * cells - 0.5
    left, top = np.floor(x), np.floor(y)
    cell = (top.astype(np.intp) % cells * cells + left.astype(np.intp) % cells).ravel()
    x, y = (x - left).ravel(), (y - top).ravel()
    light = np.zeros((cells, cells), np.float32)
    for down, row_share in enumerate((1 - y, y)):
        for across, share in enumerate((1 - x, x)):
            landed = np.bincount(cell, row_share * share, cells**2).reshape(cells, cells)
            light += np.roll(landed, (down, across), (0, 1))
    return light * np.float32((cells / rays) ** 2)
