"""The shape of a landscape, as heights from 0 to 1."""

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.images.filters.resample import resample
from assetgen.images.noise.fractal import noise

# One grid for every output size, so that a size changes only the resolution.
_SIDE = 513
_GULLY_OCTAVES = 4
_TERRACE_PASSES = 12


def hills(
    rng: Random,
    *,
    frequency: int = 3,
    erosion: float = 0.6,
    basin: float = 0.0,
    water_level: float = 0.0,
) -> Array:
    """A height map of `frequency` hills across, which reach 1 and stay above `water_level`.

    A `basin` of that share of the side is sunk to 0 near the middle.
    """
    v, u = np.meshgrid(*[np.linspace(-0.5, 0.5, _SIDE, dtype=np.float32)] * 2, indexing="ij")

    def swell(name: str, cells: int, octaves: int) -> Array:
        # A part of the tile, or opposite edges would match.
        tile = noise(rng.child(name), 192, "spectral", frequency=cells, octaves=octaves)
        return _spread(resample(tile[:129, :129], u.shape))

    # Taller at the back, so that no hill hides the rest from the front.
    land = _spread(swell("hills", frequency + 1, 2) - 0.45 * v)
    land = 0.25 * land + 0.75 * land**2.2
    if basin:
        basin = max(basin, 4 / _SIDE)
        x, z = rng.stream("basin").uniform((-0.08, 0.02), (0.08, 0.12)) * (1 - basin)
        reach = np.hypot(u - float(x), (v - float(z)) * 1.2) / (basin / 2)
        reach *= 0.6 + 0.8 * swell("shoreline", 5, 3)
        land *= 0.08 + 0.92 * smoothstep(0.7, 1 + 0.36 / basin, reach)
    land = _spread(land)
    land += erosion * 0.5 / (frequency + 2) * _gullies(rng, land, u, v, frequency)
    land = mix(water_level + 0.07, 1, _spread(land))
    return land * smoothstep(0.05, 1.3, reach) if basin else land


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


def _gullies(rng: Random, land: Array, u: Array, v: Array, frequency: int) -> Array:
    """Ridges that run downhill. Each octave follows the slopes that the last left, so they fork."""
    along_v, along_u = np.gradient(land * (_SIDE / frequency))
    carved = np.zeros_like(land)
    strength = smoothstep(0.05, 0.75, np.hypot(along_u, along_v))
    for octave in range(_GULLY_OCTAVES):
        cells = (frequency + 3) * 2**octave
        if cells > _SIDE / 8:
            break
        steepness = np.hypot(along_u, along_v) + 0.15
        side_u, side_v = -along_v / steepness, along_u / steepness
        wave, slope = _stripes(rng.stream(f"gullies {octave}"), cells, u, v, side_u, side_v)
        carved += wave * strength * 0.45**octave
        along_u += side_u * slope * strength * 0.55
        along_v += side_v * slope * strength * 0.55
    return carved


def _stripes(
    stream: "np.random.Generator", cells: int, u: Array, v: Array, side_u: Array, side_v: Array
) -> tuple[Array, Array]:
    """A wave across each cell's own pivot, blended between cells, and its slope."""
    pivots = stream.uniform(-0.45, 0.45, (2, cells + 2, cells + 2)).astype(np.float32)
    x, y = (u[0] + 0.5) * cells, (v[:, 0] + 0.5) * cells
    wave, slope = np.zeros_like(u), np.zeros_like(u)
    for row in (np.floor(y), np.floor(y) + 1):
        for column in (np.floor(x), np.floor(x) + 1):
            dx, dy = x - column, (y - row)[:, None]
            pivot_x, pivot_y = pivots[:, row.astype(int)].take(column.astype(int), axis=2)
            phase = ((dx - pivot_x) * side_u + (dy - pivot_y) * side_v) * (2 * np.pi)
            weight = smoothstep(1, 0, np.abs(dx)) * smoothstep(1, 0, np.abs(dy))
            wave += weight * np.cos(phase)
            slope -= weight * np.sin(phase)
    return wave, slope
