"""Masks that cover an exact share of their tile."""

from collections.abc import Iterator

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.images.noise import spectra
from assetgen.images.noise.fractal import noise
from assetgen.images.noise.warp import warped

_SAMPLES, _QUANTILES = 1 << 19, 512


def with_coverage(field: Array, fraction: float, softness: float = 0.0) -> Array:
    """A float32 mask of the highest `fraction` of a 2D `field`.

    That fraction is both the share of pixels above 0.5 and the mean. `softness` runs from a hard
    edge at 0 to the widest ramp that keeps this true at 1. Equal values stay equal, so a field with
    wide flat areas can only come close.
    """
    if not (0 <= fraction <= 1 and 0 <= softness <= 1):
        raise AssetgenError(
            f"Coverage and softness must be from 0 to 1, not {fraction} and {softness}."
        )
    field = np.asarray(field)
    if field.ndim != 2 or not field.size or not np.isfinite([field.min(), field.max()]).all():
        raise AssetgenError("A mask needs a field of finite numbers in rows and columns.")
    if fraction in (0, 1):
        return np.full(field.shape, fraction, np.float32)
    levels, ranks = _ranks(field)
    width = max(2 * min(fraction, 1 - fraction) * softness, 1e-9)
    ramp = (ranks - (1 - fraction)) / width + 0.5
    mask = np.empty(field.shape, np.float32)
    for rows in bands(*field.shape):
        mask[rows] = np.interp(field[rows], levels, ramp).clip(0, 1)
    return mask


def _ranks(field: Array) -> tuple[Array, Array]:
    """Rising values of the field, and the share of it that lies below each."""
    sample = field.ravel()
    if sample.size > _SAMPLES:
        # Steps of the golden ratio never fall in with a pattern in the image.
        step = int(sample.size * 0.6180339887) | 1
        sample = sample.take(np.arange(_SAMPLES, dtype=np.int64) * step % sample.size)
    sample = np.sort(sample)
    levels = np.unique(sample[np.linspace(0, sample.size - 1, _QUANTILES).astype(np.intp)])
    below, up_to = np.searchsorted(sample, levels), np.searchsorted(sample, levels, "right")
    return levels.astype(np.float64), (below + up_to) / (2 * sample.size)


def patches(
    rng: Random, size: int, *, frequency: int = 6, roughness: float = 0.6, swirl: float = 0.3
) -> Array:
    """A tile of ragged islands, as of moss or old snow. A threshold `t` leaves 1 - `t` of it."""
    field = noise(rng, size, frequency=frequency, octaves=7, roughness=roughness)
    return with_coverage(swirled(rng, field, frequency, swirl), 0.5, 1)


def swirled(rng: Random, field: Array, frequency: float, amount: float) -> Array:
    """Bends a tile whose features number about `frequency` across, and varies their sizes."""
    if not amount:
        return field

    def shift(name: str) -> Iterator[Array]:
        broad = spectra.band(rng.stream(f"broad swirl {name}"), max(frequency * 0.4, 1))
        fine = spectra.band(rng.stream(f"fine swirl {name}"), frequency * 1.3)
        waves = spectra.with_reach(broad, fine.shape[1] - 1) + 0.12 * fine
        return spectra.drawn_bands(waves * (0.16 * amount / frequency), len(field))

    return warped(field, shift("across"), shift("down"))
