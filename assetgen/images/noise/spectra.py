"""Tiles stored as Fourier spectra, which can be drawn at any size.

A spectrum is (2 * reach + 1, reach + 1) complex64, laid out as `rfft2` does it, with its phases
measured from the tile's corner. `reach` counts the cycles of its shortest wave across the tile.
"""

from collections.abc import Iterator

import numpy as np

from assetgen.core.arrays import Array
from assetgen.images.noise.fourier import synthesise, synthesised_bands


def cycles(reach: int) -> tuple[Array, Array]:
    """Each wave's cycles down the tile, as a column, and across it."""
    down = np.fft.ifftshift(np.arange(-reach, reach + 1, dtype=np.float32))
    return down[:, None], down[: reach + 1]


def random_waves(stream: "np.random.Generator", reach: int) -> Array:
    """A white Gaussian spectrum of power 1. A longer reach adds waves and changes none."""
    down, across = (axis.astype(np.intp) for axis in cycles(reach))
    # Numbered in square shells, from the longest waves outwards.
    shell = np.maximum(np.abs(down), across)
    number = 2 * (shell * (shell + 1) + np.abs(down) - across) + (down < 0)
    draws = stream.standard_normal(4 * (reach + 1) ** 2, np.float32).view(np.complex64)
    waves = draws.take(number) * np.float32(0.5**0.5)
    # The first column holds each wave twice, once as its mirror image.
    waves[:reach:-1, 0] = waves[1 : reach + 1, 0].conj()
    waves[0, 0] = 0
    return waves


def with_reach(spectrum: Array, reach: int) -> Array:
    """A copy without the waves past `reach`, or with room for them."""
    kept = min(reach, spectrum.shape[1] - 1)
    rows = np.arange(-kept, kept + 1)
    result = np.zeros((2 * reach + 1, reach + 1), np.complex64)
    result[rows, : kept + 1] = spectrum[rows, : kept + 1]
    return result


def drawn(spectrum: Array, size: int) -> Array:
    """The (size, size) float32 tile, without the waves that are too short for it."""
    return synthesise(_padded(spectrum, size), size)


def drawn_bands(spectrum: Array, size: int) -> Iterator[Array]:
    """The tile that `drawn` gives, one of `bands(size, size)` at a time."""
    return synthesised_bands(_padded(spectrum, size), size)


def _padded(spectrum: Array, size: int) -> Array:
    reach = min(spectrum.shape[1] - 1, (size - 1) // 2)
    rows = np.arange(-reach, reach + 1)
    padded = np.zeros((size, reach + 1), np.complex64)
    padded[rows] = spectrum[rows, : reach + 1] * _half_pixel(reach, size)[rows]
    return padded


def spectrum_of(tile: Array) -> Array:
    reach = (len(tile) - 1) // 2
    waves = with_reach(np.fft.rfft2(tile, norm="forward"), reach)
    return waves * _half_pixel(reach, len(tile)).conj()


def gradient(spectrum: Array, size: int) -> Array:
    """Change per tile, as complex numbers: the real part rightwards, the imaginary downwards."""
    down, across = cycles(spectrum.shape[1] - 1)
    result = np.empty((size, size), np.complex64)
    result.real = drawn(spectrum * (2j * np.pi * across), size)
    result.imag = drawn(spectrum * (2j * np.pi * down), size)
    return result


def band(stream: "np.random.Generator", frequency: float, width: float = 0.35) -> Array:
    """Random waves of about `frequency` cycles, give or take `width` of it. The variance is 1."""
    reach = int(frequency * (1 + 3 * width)) + 1
    weight = np.exp(-(((np.hypot(*cycles(reach)) / frequency - 1) / width) ** 2))
    waves = random_waves(stream, reach) * weight
    return waves / np.float32(np.sqrt(variance(waves)))


def variance(spectrum: Array) -> float:
    power = np.square(np.abs(spectrum))
    return float(2 * power.sum() - power[:, 0].sum() - power[0, 0])


def _half_pixel(reach: int, size: int) -> Array:
    down, across = (np.exp(1j * np.pi / size * axis) for axis in cycles(reach))
    return down * across
