"""Water normal maps and their heights."""

from dataclasses import fields, replace
from typing import Literal, TypeAlias

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import require_side
from assetgen.images.filters.normals import normal_map
from assetgen.images.noise import spectra
from assetgen.nature.water.sea import Sea

WaterPreset: TypeAlias = Literal["calm", "ripples", "ocean", "stylised"]

SEAS = {
    "calm": Sea(4, 1.5, 600, shortest=0.16, choppiness=0.15, spread=0.65, strength=1.2),
    "ripples": Sea(3, 3, 200, shortest=0.07, choppiness=0.45, spread=0.68, strength=1.6),
    "ocean": Sea(60, 10, 10_000, shortest=0.3, choppiness=0.9, spread=0.58, strength=1.5),
    "stylised": Sea(6, 3, 800, shortest=0.4, choppiness=0.6, spread=0.75, strength=2.8),
}


def water_maps(
    rng: Random,
    size: int,
    preset: WaterPreset = "ripples",
    *,
    bits: Literal[8, 16] = 8,
    green: Literal["up", "down"] = "up",
    height_range: float = 0.0,
    name: str = "",
    **changes: float,
) -> tuple[Texture, Texture]:
    """A tileable normal map, and its 16-bit height map with still water at mid-grey.

    `changes` override the preset: metres, wind_speed, fetch, shortest, choppiness, spread, strength
    and direction. `height_range` is the metres from black to white; 0 fits it to the waves.
    """
    require_side(size)
    if preset not in SEAS:
        raise unknown("water preset", preset, SEAS)
    known = [field.name for field in fields(Sea)]
    for key in changes.keys() - known:
        raise unknown("wave setting", key, known)
    sea = replace(SEAS[preset], **changes)
    spectrum = sea.spectrum(rng)
    needed = _range(spectrum)
    if height_range and not height_range >= needed:
        raise AssetgenError(
            f"A height_range of {height_range:g} m would clip these waves. "
            f"Use {needed * 1.01:.3g} or more, or 0 to fit them."
        )
    height = spectra.drawn(spectrum, size)
    normals = normal_map(
        height, metres=sea.metres, bits=bits, green=green, use="water_normal", name=name
    )
    height *= np.float32(1 / (height_range or needed))
    height += 0.5
    title = f"{name}_height" if name else "height"
    return normals, Texture(height, "height", tiles=True, bits=16, name=title)


def _range(spectrum: Array) -> float:
    """The span of heights, in metres, that holds every crest and trough at any image size."""
    coarse = spectra.with_reach(spectrum, 127)
    unseen = max(spectra.variance(spectrum) - spectra.variance(coarse), 0)
    return 2 * (1.05 * float(np.abs(spectra.drawn(coarse, 384)).max()) + 6 * unseen**0.5)
