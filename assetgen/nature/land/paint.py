"""Paints ground by its shape: grass, rock where it is steep, and sand by the water."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core import colours
from assetgen.core.arrays import Array, bands, mix, smoothstep
from assetgen.core.copying import Replaceable
from assetgen.images.filters.normals import normal_map
from assetgen.images.filters.resample import resample
from assetgen.images.noise.fractal import noise

_DRY_GRASS = np.array([1.32, 1.12, 1.12], np.float32)
_LUSH_GRASS = np.array([0.7, 0.82, 0.88], np.float32)
_SOIL, _SHALLOWS, _DEEPS = "#7d6f45", "#62b5a8", "#236a88"


@dataclass(frozen=True, eq=False)
class Landscape(Replaceable):
    colour: Texture
    normal_map: Texture
    slope: Texture
    """0 is level and 1 upright."""
    shore: Texture
    """1 at the waterline, fading up the beach and down into the water."""
    grass: Texture
    """How densely grass grows: 0 on rock, on sand and under water."""


def landscape(
    rng: Random,
    heights: Array,
    mesh_heights: Array,
    *,
    width: float,
    beach: float = 0.4,
    rock_slope: float = 38.0,
    grass: str = "#688f40",
    rock: str = "#857d72",
    sand: str = "#dcc896",
) -> Landscape:
    """Paints a terrain `width` across, with a pixel for each of `heights` (metres above water).

    Sand reaches `beach` metres up; at 0 there is no water. Rock shows from `rock_slope` degrees.
    The normal map holds what the coarser `mesh_heights` leave out.
    """
    rows, columns = shape = heights.shape
    step = width / (columns - 1)

    def mottle(name: str, frequency: int, octaves: int) -> Array:
        tile = noise(
            rng.child(name), max(shape), frequency=frequency, octaves=octaves, roughness=0.62
        )
        return tile[:rows, :columns] * 2 - 1

    broad, fine = mottle("patches", 6, 5), mottle("grain", 48, 4)
    down, across = np.gradient(heights, step)
    relief = max(float(np.ptp(heights)), 1e-6)
    smooth, detail = _blurred(heights, 40), heights - resample(mesh_heights, shape)

    turf, stony, shingle, soil, shallows, deeps = (
        colours.srgb(each)[:3, None, None] for each in (grass, rock, sand, _SOIL, _SHALLOWS, _DEEPS)
    )
    pixels = np.empty((*shape, 3), np.uint8)
    steepness, shore, growth = np.empty((3, *shape), np.float32)
    for band in bands(*shape):
        height, patch, grain = heights[band], broad[band], fine[band]
        slope = np.degrees(np.arctan(np.hypot(down[band], across[band])))
        # Above 0 on ridges and below it in hollows.
        crest = np.tanh((height - smooth[band]) * (70 / relief))
        stone = smoothstep(-1.5, 1.5, slope - rock_slope + 7 * grain + 8 * patch + 3 * crest)
        stone *= smoothstep(0.3, 0.6, slope / rock_slope)
        # In beaches above the water.
        level = height / beach if beach else np.full_like(height, 9)
        sandy = smoothstep(1.1, 0.85, level * (1 + 0.2 * grain + 0.5 * patch))
        strata = np.sin(height * (70 / relief) + 12 * patch + 3 * grain)

        dryness = 0.8 * patch + 0.5 * crest + 0.2 * grain + 0.4 * height / relief
        paint = mix(turf, turf * _DRY_GRASS[:, None, None], smoothstep(0, 1, dryness))
        paint = mix(paint, turf * _LUSH_GRASS[:, None, None], smoothstep(0.1, -0.8, dryness))
        paint = mix(paint, soil, 0.6 * smoothstep(-9, 0, slope - rock_slope + 9 * grain))
        paint = mix(paint, shingle * (0.8 + 0.2 * smoothstep(0.05, 0.4, level)), sandy)
        face = stony * (1 + 0.16 * crest + 0.06 * strata + 0.15 * grain)
        paint = mix(paint, face, stone) * (1 + 0.06 * grain)
        bed = mix(shallows, deeps, smoothstep(-0.3, -3.2, level))
        paint = mix(paint, bed, smoothstep(0.05, -0.7, level))
        pixels[band] = np.moveaxis(paint.clip(0, 1) * 255 + 0.5, 0, -1)

        roughness = grain * (0.7 - 0.5 * sandy + 2.2 * stone) + 0.45 * strata * stone
        detail[band] += width / 1500 * roughness * (level > 0)
        steepness[band], shore[band] = slope / 90, smoothstep(1.2, 0, np.abs(level))
        growth[band] = (1 - stone) * (1 - sandy) * (0.55 + 0.45 * smoothstep(0.7, 0.1, patch))
    return Landscape(
        Texture(pixels),
        normal_map(detail, metres=(step * columns, step * rows), tiles=False, name="normal"),
        Texture(steepness, "mask", name="slope"),
        Texture(shore, "mask", name="shore"),
        Texture(growth, "mask", name="grass"),
    )


def _blurred(field: Array, cells: int) -> Array:
    """The field without the detail that is too fine for `cells` samples a side."""
    coarse = resample(field, (2 * cells, 2 * cells))
    for _ in range(4):
        edged = np.pad(coarse, ((1, 1), (0, 0)), "reflect", reflect_type="odd")
        coarse = ((edged[:-2] + edged[1:-1] + edged[2:]) / 3).T
    return resample(coarse, field.shape)
