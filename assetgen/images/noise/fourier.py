"""Noise that is sampled coarsely, an octave at a time, and enlarged in one inverse FFT."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from assetgen.core.arrays import Array, bands
from assetgen.images.noise.lattice import Octave

_SAMPLES_PER_CELL = 4

# A patch's spectrum: given a stream and its size in cells, as `rfft2` lays it out.
Patch = Callable[["np.random.Generator", float, float], Array]


def opensimplex(octaves: list[Octave], size: int) -> Array:
    return _enlarged(_opensimplex_patch, octaves, size, most_cells=32)


def spectral(octaves: list[Octave], size: int) -> Array:
    """Random phases in one band of wavelengths for each octave: no lattice, no favoured axis."""
    return _enlarged(_spectral_patch, octaves, size, most_cells=512)


def synthesise(spectrum: Array, size: int) -> Array:
    """The (size, size) float32 field of an `rfft2` spectrum whose missing columns are zero."""
    field: Array = np.empty((size, size), np.float32)
    for rows, band in zip(bands(size, size), synthesised_bands(spectrum, size), strict=True):
        field[rows] = band
    return field


def synthesised_bands(spectrum: Array, size: int) -> Iterator[Array]:
    """The field that `synthesise` gives, one of `bands(size, size)` at a time."""
    columns = np.fft.ifft(spectrum, axis=0)
    for rows in bands(size, size):
        yield np.fft.irfft(columns[rows] * np.float32(size**2), size, axis=1)


def _enlarged(patch: Patch, octaves: list[Octave], size: int, most_cells: int) -> Array:
    """Sums the octaves' spectra into a tile. One finer than `most_cells` repeats a patch."""
    nyquist = (size - 1) // 2
    widest = max(octave.columns for octave in octaves) * _SAMPLES_PER_CELL
    spectrum = np.zeros((size, min(widest, nyquist) + 1), np.complex64)
    for octave in octaves:
        down, across = (math.ceil(cells / most_cells) for cells in (octave.rows, octave.columns))
        # Odd counts keep the repeats of successive octaves from lining up.
        down, across = down | 1, across | 1
        part = patch(octave.stream, octave.rows / down, octave.columns / across)
        ky, kx = _wavenumbers(part)
        # A patch's first sample lies on the tile's corner, and a pixel's centre half a pixel in.
        ky, kx = ky * down, kx * across
        part = part * np.exp(1j * np.pi * (ky[:, None] + kx) / size) * octave.amplitude
        rows, columns = np.abs(ky) <= nyquist, kx < spectrum.shape[1]
        spectrum[np.ix_(ky[rows], kx[columns])] += part[np.ix_(rows, columns)]
    return synthesise(spectrum, size)


def _wavenumbers(spectrum: Array) -> tuple[Array, Array]:
    rows, columns = spectrum.shape
    return np.fft.ifftshift(np.arange(rows) - rows // 2), np.arange(columns)


def _samples(cells: float) -> int:
    # An odd count has no ambiguous highest frequency.
    return max(math.ceil(cells * _SAMPLES_PER_CELL), 7) | 1


def _opensimplex_patch(stream: "np.random.Generator", rows: float, columns: float) -> Array:
    """Samples a torus in 4D noise, whose two circles are the tile's two axes."""
    # Imported late: it loads numba when that is installed.
    from opensimplex import OpenSimplex

    def circle(cells: float) -> list[list[float]]:
        angle = np.linspace(0, 2 * np.pi, _samples(cells), endpoint=False)
        points = np.stack([np.cos(angle), np.sin(angle)], axis=1) * cells / (2 * np.pi)
        return (points + stream.uniform(0, 64, 2)).tolist()

    noise4 = OpenSimplex(int(stream.integers(2**31))).noise4
    down, across = circle(rows), circle(columns)
    return np.fft.rfft2([[noise4(*v, *u) for u in across] for v in down], norm="forward")


def _spectral_patch(stream: "np.random.Generator", rows: float, columns: float) -> Array:
    spectrum = np.fft.rfft2(stream.standard_normal((_samples(rows), _samples(columns))))
    ky, kx = _wavenumbers(spectrum)
    per_cell = np.hypot(ky[:, None] / rows, kx / columns)
    band = per_cell**2 * np.exp(-((per_cell / 0.55) ** 2))
    return np.exp(1j * np.angle(spectrum)) * band / np.linalg.norm(band)
