"""Paints ground by its shape and drainage: grass, rock, scree, silt, paths and shores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core import colours
from assetgen.core.arrays import Array, bands, mix, smoothstep
from assetgen.core.copying import Replaceable
from assetgen.images.filters.normals import normal_map
from assetgen.images.filters.resample import Resampled, resample
from assetgen.images.noise.fractal import noise
from assetgen.meshes.heightfield import slopes
from assetgen.nature.land.drainage import blur, drainage, softened
from assetgen.nature.land.paths import Footpath, plan_of
from assetgen.nature.water.river import River

_DRY_GRASS = np.array([1.24, 1.09, 1.06], np.float32)[:, None, None]
_LUSH_GRASS = np.array([0.73, 0.84, 0.93], np.float32)[:, None, None]
_MUD, _SHALLOWS, _DEEPS = "#594835", "#62b5a8", "#236a88"
_MASKS = "slope", "shore", "grass", "flow", "sediment", "path"
_MOST_DRAINED = 1025
# Within this share of the rim, paint forgets the drainage, which a neighbouring patch cannot know.
_MARGIN = 0.03


@dataclass(frozen=True, eq=False)
class Landscape(Replaceable):
    colour: Texture
    normal_map: Texture
    slope: Texture
    """0 is level and 1 upright."""
    shore: Texture
    """1 at the waterline, fading up the beach and down into the water."""
    grass: Texture
    """How densely grass grows: 0 on rock, on sand, on paths and under water."""
    flow: Texture
    """0 on ridges, and 1 where a river would run."""
    sediment: Texture
    """1 on valley floors."""
    path: Texture
    splat: Texture
    """For the ground effect: paths in red, scree in green, mud in blue, and moisture in alpha."""


def paleness(colour: str) -> float:
    """1 for sand or snow, on which the hues of dry and lush grass look like mould; 0 for turf."""
    return float(smoothstep(0.55, 0.7, colours.srgb(colour)[:3].mean()))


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
    soil: str = "#8f7858",
    paths: Sequence[Footpath] = (),
    river: River | None = None,
) -> Landscape:
    """Paints a terrain `width` across, with a pixel for each of `heights` (metres above water).

    Sand reaches `beach` metres up; at 0 there is no water. Rock shows from `rock_slope` degrees.
    The normal map holds what the coarser `mesh_heights` leave out.
    """
    rows, columns = shape = heights.shape
    step = width / (columns - 1)

    def mottle(name: str, frequency: int, octaves: int) -> Resampled:
        # Opposite edges match, so patches with one seed can lie side by side.
        side = min(max(shape), 1024)
        tile = noise(rng.child(name), side, frequency=frequency, octaves=octaves, roughness=0.62)
        return Resampled(np.pad(tile * 2 - 1, (0, 1), "wrap"), shape)

    broad, fine = mottle("patches", 6, 5), mottle("grain", 48, 4)
    flow, sediment, crests, scree = _landforms(heights, width, beach, rock_slope)
    x, z = plan_of(shape, width)
    riverbed = river.mask(shape, width) if river else np.zeros(shape, np.float32)
    inside_x, inside_z = (
        smoothstep(0, 2 * _MARGIN, 1 - np.abs(each) / each.max()).astype(np.float32)
        for each in (x, z)
    )

    turf, stony, shingle, earth, mud, shallows, deeps = (
        colours.srgb(each)[:3, None, None]
        for each in (grass, rock, sand, soil, _MUD, _SHALLOWS, _DEEPS)
    )
    pale = paleness(grass)
    dried, lush = turf * mix(_DRY_GRASS, 1.07, pale), turf * mix(_LUSH_GRASS, 0.9, pale)
    pixels, splat = np.empty((*shape, 3), np.uint8), np.empty((*shape, 4), np.uint8)
    masks: dict[str, Array] = {name: np.empty(shape, np.uint8) for name in _MASKS}
    for band in bands(rows, 3 * columns):
        height, patch, grain = heights[band], broad[band], fine[band]
        slope, inside = _steepness(heights, band, step), inside_x * inside_z[band]
        stream, floor = flow[band], sediment[band]
        crest, running, silt = (each * inside for each in (crests[band], stream, floor))
        path = np.zeros_like(patch)
        for each in paths:
            np.maximum(path, each.mask(x, z[band]), out=path)
        stone = smoothstep(-2, 2, slope - rock_slope + 7 * grain + 3 * patch)
        stone *= smoothstep(0.3, 0.6, slope / rock_slope) * (1 - path)
        # In beaches above the water.
        level = height / beach if beach else np.full_like(height, 9)
        sandy = smoothstep(1.1, 0.85, level * (1 + 0.2 * grain + 0.2 * patch))
        loose = (scree[band] * inside * (1 + patch)).clip(0, 1)
        loose = np.maximum(loose, riverbed[band])
        boggy = silt * smoothstep(0.4, 1, running + 0.5 * patch) * 0.52 * (1 - sandy)
        boggy = np.maximum(boggy, 0.6 * smoothstep(-0.5, -4, level + patch))
        boggy *= 1 - riverbed[band]
        dry = (0.3 + 0.32 * crest + 0.3 * patch - 0.2 * silt - 0.3 * running).clip(0, 0.85)
        _store((path, loose, boggy, 1 - dry), splat[band].transpose(2, 0, 1))

        dryness = 2 * dry - 0.6 + 0.3 * grain
        paint = mix(turf, dried, dryness.clip(0, 1))
        paint = mix(paint, lush, (-dryness).clip(0, 1))
        paint = mix(paint, shingle, sandy)
        bare = [smoothstep(0.35, 0.65, each + 0.25 * grain) for each in (boggy, loose, path)]
        for colour, cover in zip((mud, 1.14 * stony, earth), bare, strict=True):
            paint = mix(paint, colour, cover)
        paint = mix(paint, earth, 0.5 * smoothstep(-7, 0, slope - rock_slope + 9 * grain))
        strata = np.sin(height * (300 / width) + 12 * patch + 3 * grain)
        face = stony * (1 + 0.12 * crest + 0.06 * strata + 0.2 * grain)
        paint = mix(paint, face, stone) * (1 + 0.06 * grain)
        # Plain viewers cannot darken water by its depth.
        bed = mix(shallows, deeps, smoothstep(-0.3, -3.2, level))
        paint = mix(paint, bed, smoothstep(0.05, -0.7, level))
        _store(paint, pixels[band].transpose(2, 0, 1))

        shore = smoothstep(1.2, 0, np.abs(level))
        growth = (1 - stone) * (1 - sandy) * (0.55 + 0.45 * smoothstep(0.7, 0.1, patch))
        growth *= smoothstep(0.5, 0.2, path) * (1 - 0.85 * np.maximum(bare[0], bare[1]))
        growth *= smoothstep(0.7, 0.3, riverbed[band])
        _store((slope / 90, shore, growth, stream, floor, path), (masks[n][band] for n in _MASKS))
    del broad, fine, flow, sediment, crests, scree
    detail = resample(mesh_heights, shape)
    np.subtract(heights, detail, out=detail)
    masks["splat"] = splat
    return Landscape(
        Texture(pixels),
        normal_map(detail, metres=(step * columns, step * rows), tiles=False, name="normal"),
        **{name: Texture(mask, "mask", name=name) for name, mask in masks.items()},
    )


def _store(planes: Iterable[Array], targets: Iterable[Array]) -> None:
    """Writes values in 0..1 as bytes."""
    for plane, target in zip(planes, targets, strict=True):
        target[:] = plane.clip(0, 1) * 255 + 0.5


def _steepness(heights: Array, band: slice, step: float) -> Array:
    """The slope of some rows in degrees, for which it reads the rows round them."""
    top = max(min(band.start - 1, len(heights) - 3), 0)
    down, across = slopes(heights[top : max(band.stop + 1, 3)], step, step)
    rise = np.sqrt(down * down + across * across)[band.start - top : band.stop - top]
    return np.arctan(rise) * (180 / np.pi)


def _landforms(heights: Array, width: float, beach: float, rock_slope: float) -> list[Resampled]:
    """Flow, sediment, crests (1 on ridges and -1 in hollows) and scree."""
    coarse = heights
    while max(coarse.shape) > min(max(max(heights.shape) // 2 + 1, 257), _MOST_DRAINED):
        rows, columns = (max((side + 1) // 2, 2) for side in coarse.shape)
        coarse = resample(blur(coarse), (rows, columns))
    streams = drainage(coarse, width, 0 if beach else None)
    flow = np.maximum(streams.flow, 1.6 * blur(blur(streams.flow)).clip(0, 0.6))
    crest = np.tanh((coarse - softened(coarse, 40)) * (70 / max(float(np.ptp(coarse)), 1e-6)))
    steepness = np.degrees(np.arctan(streams.slope)) - rock_slope
    under_rock = softened(smoothstep(-3, 3, steepness), 24)
    scree = smoothstep(0.01, 0.2, under_rock) * smoothstep(0.35, -0.35, crest)
    scree *= smoothstep(-32, -16, steepness) * (0.66 + 0.5 * flow)
    return [Resampled(each, heights.shape) for each in (blur(flow), streams.sediment, crest, scree)]
