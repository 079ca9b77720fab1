"""The shape of a landscape, as heights from 0 to 1."""

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.images.filters.resample import resample
from assetgen.images.noise.fractal import noise
from assetgen.nature.land.erosion import erode

# Width over height, of the land that erosion takes these hills for.
_ASPECT = 4.6
_TERRACE_PASSES = 12


def hills(
    rng: Random,
    *,
    frequency: int = 3,
    erosion: float = 0.6,
    basin: float = 0.0,
    water_level: float = 0.0,
    size: int = 513,
) -> Array:
    """A height map of `frequency` hills across, which reach 1 and stay above `water_level`.

    A `basin` of that share of the side is sunk to 0 near the middle. Sizes of a power of two
    plus one, from 65 up, all have the same valleys, and the larger add finer branches.
    """
    v, u = np.meshgrid(*[np.linspace(-0.5, 0.5, size, dtype=np.float32)] * 2, indexing="ij")

    def swell(name: str, cells: int, octaves: int) -> Array:
        # A part of the tile, or opposite edges would match.
        tile = noise(rng.child(name), 192, "spectral", frequency=cells, octaves=octaves)
        return _spread(resample(tile[:129, :129], u.shape))

    # Taller at the back, so that no hill hides the rest from the front.
    land = _spread(swell("hills", frequency + 1, 3) - 0.45 * v)
    # The whole land leans towards the lake or the front, which gathers its streams.
    land = 0.45 * land + 0.55 * land**2 + (0 if basin else 0.4 * (0.5 - v) + 0.8 * u * u)
    if basin:
        basin = max(basin, 4 / size)
        x, z = rng.stream("basin").uniform((-0.08, 0.02), (0.08, 0.12)) * (1 - basin)
        reach = np.hypot(u - float(x), (v - float(z)) * 1.2) / (basin / 2)
        reach *= 0.6 + 0.8 * swell("shoreline", 5, 3)
        land += 0.7 * np.hypot(u - float(x), v - float(z)) * (0.8 - v)
        land *= 0.08 + 0.92 * smoothstep(0.7, 1 + 0.42 / basin, reach)
    shore = water_level + 0.05
    land = mix(shore, 1, _spread(land))
    if basin:
        land *= smoothstep(0.05, 1.3, reach)
    land = erode(rng.child("erosion"), land, _ASPECT, erosion, shore).clip(0 if basin else shore)
    # Erosion lowers the summits, and leaves the lake as it is.
    return np.where(land > shore, mix(shore, 1, (land - shore) / (land.max() - shore)), land)


def heights_of(image: Texture) -> Array:
    """An image's first channel in 0..1. The steps of an 8-bit one are smoothed into slopes."""
    if min(image.pixels.shape[:2]) < 2:
        raise AssetgenError("A height image needs 2 x 2 pixels or more.")
    given = image.pixels[..., 0].astype(np.float32)
    heights = given
    for _ in range(_TERRACE_PASSES if image.peak == 255 else 0):
        edged = np.pad(heights, 1, "reflect", reflect_type="odd")
        rows = edged[:-2] + edged[1:-1] + edged[2:]
        blurred = (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) / 9
        heights = given + (blurred - given).clip(-0.5, 0.5)
    return (heights / image.peak).clip(0, 1)


def _spread(field: Array) -> Array:
    return (field - field.min()) / max(np.ptp(field), 1e-9)
