"""Wind waves: the JONSWAP spectrum, spread about the wind, with crests sharpened by choppiness."""

import math
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.images.noise import spectra
from assetgen.images.noise.warp import warped

_GRAVITY = 9.81
# In cycles across the tile. Longer waves are made choppy on a grid of their own, whatever the size.
_MOST_CYCLES, _CHOPPY_CYCLES, _CHOPPY_GRID = 1023, 64, 320


@dataclass(frozen=True)
class Sea:
    metres: float
    """Side of the tile."""
    wind_speed: float
    """Metres a second."""
    fetch: float
    """Metres of open water upwind. Waves grow longer and gentler over it."""
    shortest: float
    """Waves of fewer metres than this fade out."""
    choppiness: float
    """0 for rounded crests, 1 for crests that are about to break."""
    spread: float
    """0 for long crests across the wind, 1 for waves from all sides."""
    strength: float
    """Multiplies the heights that the spectrum predicts."""
    direction: float = 0.0
    """Degrees anticlockwise from the image's right."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name in ("choppiness", "spread"):
                if not 0 <= value <= 1:
                    raise AssetgenError(f"{name} must be from 0 to 1, not {value}.")
            elif not math.isfinite(value):
                raise AssetgenError(f"{name} must be a finite number, not {value}.")
            elif name != "direction" and value < 0.001:
                raise AssetgenError(f"{name} must be at least 0.001, not {value}.")

    @property
    def _reduced_fetch(self) -> float:
        # At the upper end a sea is fully developed and stops growing.
        return min(max(_GRAVITY * self.fetch / self.wind_speed**2, 1), 17_000)

    @property
    def wavelength(self) -> float:
        """Metres between the crests of the strongest waves."""
        frequency = 22 * _GRAVITY / self.wind_speed * self._reduced_fetch ** (-1 / 3)
        return 2 * math.pi * _GRAVITY / frequency**2

    def spectrum(self, rng: Random) -> Array:
        """The surface's height in metres, as a spectrum."""
        reach = min(max(math.ceil(1.6 * self.metres / self.shortest), 2), _MOST_CYCLES)
        waves = spectra.random_waves(rng.stream("waves"), reach) * self._amplitudes(reach)
        if math.sqrt(spectra.variance(waves)) < 1e-8 * self.metres:
            raise AssetgenError(
                f"A tile of {self.metres:g} m shows no waves: this wind raises them "
                f"{self.wavelength:.2g} m long, and shortest is {self.shortest:g} m. "
                "Change metres, wind_speed, fetch or shortest."
            )
        return _choppy(waves, self.choppiness) if self.choppiness else waves

    def _amplitudes(self, reach: int) -> Array:
        down, across = spectra.cycles(reach)
        count = np.maximum(np.sqrt(down**2 + across**2), 0.5)
        ratio = count * (self.wavelength / self.metres)
        frequency = np.sqrt(ratio)
        width = np.where(frequency < 1, np.float32(0.07), np.float32(0.09))
        peak = math.log(3.3) * np.exp(-0.5 * ((frequency - 1) / width) ** 2)
        damping = (count * (self.shortest / self.metres)) ** 2 * 4
        # Waves near the tile's own length would make each repeat stand out.
        repeats = (1.6 / count) ** 4

        # A still surface cannot tell a wave from one running the other way, so this is symmetric.
        angle = math.radians(self.direction)
        along = (across * math.cos(angle) - down * math.sin(angle)) / count
        # Ripples stray further from the wind than the strongest waves do.
        focus = 10 * (1 - self.spread) ** 2 / np.sqrt(np.maximum(frequency, 1))
        # A von Mises distribution. The root stands in for its Bessel function, to within 5%.
        aside = 2 * focus * (along**2 - 1)
        share = (1 + 4 * focus**2 + (2 * np.pi * focus) ** 2) ** 0.25 / (2 * np.pi)

        alpha = 0.076 * self._reduced_fetch**-0.22
        shape = np.exp(np.maximum(peak + aside - 1.25 / ratio**2 - damping - repeats, -60) / 2)
        scale = self.strength * self.metres / (2 * math.pi) * math.sqrt(alpha / 2)
        return scale * shape * np.sqrt(share) / count**2


def _choppy(waves: Array, choppiness: float) -> Array:
    """Draws the water towards the crests, as Gerstner waves do, and reads the heights anew."""
    long = spectra.with_reach(waves, _CHOPPY_CYCLES)
    count = np.maximum(np.hypot(*spectra.cycles(_CHOPPY_CYCLES)), 1)
    long *= np.exp(-((count / (0.75 * _CHOPPY_CYCLES)) ** 6))
    squeeze = 2 * np.pi * math.sqrt(spectra.variance(long * count))
    if squeeze < 1e-12:
        return waves
    # Scaled by the sea's own steepness, so that 1 is as sharp as any sea gets without folding.
    push = spectra.gradient(long / count * (0.5 * choppiness / squeeze / (2 * np.pi)), _CHOPPY_GRID)
    # Finds where the water at each pixel came from.
    source = -0.8 * push
    for _ in range(4):
        source -= 0.8 * (source + _read_at(push, source))
    # Slopes are read rather than heights, whose interpolation would show as facets.
    slope = _read_at(spectra.gradient(long, _CHOPPY_GRID), source)
    sharp = _integrated(slope, source)

    reach = max(waves.shape[1], sharp.shape[1]) - 1
    whole, long, sharp = (spectra.with_reach(each, reach) for each in (waves, long, sharp))
    return whole - long + sharp


def _read_at(field: Array, shift: Array) -> Array:
    pieces = [shift[rows] for rows in bands(*shift.shape)]
    return warped(field, (piece.real for piece in pieces), (piece.imag for piece in pieces))


def _integrated(slope: Array, source: Array) -> Array:
    """The spectrum of a surface that had `slope` where each pixel's water came from."""
    size = len(slope)
    down, across = spectra.cycles((size - 1) // 2)
    squared = np.maximum(down**2 + across**2, 1)
    total = np.zeros(squared.shape, np.complex64)
    for axis, count, own in ((0, down, slope.imag), (1, across, slope.real)):
        stretch = (np.roll(source, -1, axis) - np.roll(source, 1, axis)) * (size / 2)
        total += count * spectra.spectrum_of(own + (slope * stretch.conj()).real)
    # Ending the spectrum abruptly would ring beside each crest.
    return total * np.exp(-4 * (squared / across[-1] ** 2) ** 2) / (2j * np.pi * squared)
