"""Grass that is not stored: the maps, materials and scatters that effects/meadow draws."""

import math
from functools import cache
from typing import Any

import numpy as np

from assetgen.asset import Asset, Instances, Material, Part, Random, Scatter, Texture
from assetgen.asset.instances import upright
from assetgen.bakes.sampler import Sampler
from assetgen.core import colours
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import fitted_name
from assetgen.effects import Foliage, Ground, Sand, Snow
from assetgen.effects.facets.effect import Facets
from assetgen.effects.meadow.effect import PATCH_CELLS, Meadow
from assetgen.images.noise.fractal import noise
from assetgen.nature.planting.habitat import Habitat, LayerMaps
from assetgen.nature.planting.layer import Layer
from assetgen.nature.planting.meadow_patches import CURVED, STRAIGHT, Lattices, blades_at
from assetgen.nature.planting.meadow_soil import soil_colours
from assetgen.nature.planting.plan_grid import PlanGrid
from assetgen.nature.planting.soil import Barren

_MOST_TEXELS, _FINEST_TEXEL = 1024, 1 / 8
_STEEPEST = 70
# In sRGB, on every channel.
_SNOW_WHITE = 0.75
_MOST_TUFTS, _TUFT_BLADES = 16_000, 9


def meadow_maps(habitat: Habitat) -> LayerMaps:
    site = habitat.site
    return habitat.maps(PlanGrid.over(site.low, site.high, _MOST_TEXELS, _FINEST_TEXEL))


def meadow_scatters(habitat: Habitat, maps: LayerMaps, model: Asset) -> list[Scatter]:
    """The layer's blades on the highest ground: near, far, and as tufts for plain viewers."""
    layer, grid = habitat.layer, maps.grid
    worn = _material_like(model, layer)
    density = np.rint(255 * maps.density.clip(0, 1) * ~_steps(maps, layer)).astype(np.uint8)
    rows, columns = np.nonzero(density)
    if not len(rows):
        raise Barren("No place on the level meets the layer's rules.")
    # With the bare rim that the grid has to spare, which the shader reads beyond the maps.
    top, left = rows.min() - 1, columns.min() - 1
    crop = np.s_[top : rows.max() + 2, left : columns.max() + 2]
    heights = maps.height[rows, columns].astype(float) - layer.sink * layer.scale
    low, rise = heights.min(), float(np.ptp(heights))
    land = np.zeros((*grid.shape, 3), np.uint8)
    steps = np.rint((heights - low) / (rise or 1) * 65535).astype(np.uint16)
    land[rows, columns] = np.stack([steps >> 8, steps & 255, density[rows, columns]], axis=1)

    depth, width = np.multiply(density[crop].shape, grid.cell).tolist()
    x, z = float(grid.x + left * grid.cell), float(grid.z + top * grid.cell)
    middle = np.array([x + width / 2, low + rise / 2, z + depth / 2])
    lattices = Lattices.over(width, depth, layer.density or 1)
    assert isinstance(worn.surface, Meadow)
    surface = worn.surface.replace(
        **_cover_of(habitat),
        spacing=lattices.spacing,
        lattices=lattices.count,
        pinned=bool(lattices.pinned),
        box=(x, z, width, depth),
        rise=rise,
    )
    soil = soil_colours(habitat, maps, (top, left), density[crop] > 0)
    baked = {
        "land": Texture(land[crop], "mask", name=fitted_name(f"{layer.name}_land")),
        "soil": Texture(soil, name=fitted_name(f"{layer.name}_soil")),
        "drifts": _drifts(),
    }
    growing = np.cumsum(density[rows, columns] / 255)

    def roots(count: int) -> Array:
        """(count, 3) places here and there, more where the grass is thicker."""
        chances = Random().child(layer.name).stream("roots").random((3, count))
        some = growing.searchsorted((np.arange(count) + chances[0]) / count * growing[-1])
        aside = np.add(grid.centres(rows[some], columns[some]), (chances[1:] - 0.5) * grid.cell)
        return np.stack([aside[0], heights[some], aside[1]], axis=1)

    # At rest a patch's blades stand all over the ground, so that its size, by which engines decide
    # how far off to draw it, is the meadow's.
    spread = roots(PATCH_CELLS**2) - middle

    def patches(suffix: str, outline: Array, copies: Instances, near: bool) -> Scatter:
        name = layer.name + suffix
        material = worn.replace(
            surface=surface.replace(near=near), maps=baked, name=fitted_name(name)
        )
        mesh = blades_at(spread, outline, surface)
        if mesh.slivers().any():
            raise AssetgenError(
                f"Blades {surface.height:.2g} m tall and {surface.width:.2g} m wide are too small "
                f"for ground {max(width, depth):,.0f} m across. Raise scale, or set stored = true."
            )
        return Scatter(((Part(mesh, material),),), copies, name)

    blades = float(growing[-1] * grid.cell**2 * (layer.density or 1))
    return [
        patches("", STRAIGHT if surface.faceted else CURVED, lattices.near_copies(middle), True),
        patches("_far", STRAIGHT, lattices.far_copies(middle), False),
        _tufts(worn, roots(min(math.ceil(blades / _TUFT_BLADES), _MOST_TUFTS)), blades, layer),
    ]


def under_the_top(layer: Layer, maps: LayerMaps, headroom: float) -> Layer:
    """The layer as stored copies, on the ground that the maps cannot show."""
    from scipy.ndimage import minimum_filter

    # The lowest top nearby, or a steep top would count as lying under itself.
    tops = minimum_filter(np.nan_to_num(maps.height, nan=np.inf, posinf=np.inf), 3)
    ceiling = np.where(_steps(maps, layer), np.nan_to_num(maps.height, nan=-np.inf), tops)
    ceiling = np.where(maps.stacked, ceiling - headroom, -np.inf)

    def where(x: Array, y: Array, z: Array) -> Array:
        below = y < ceiling[maps.grid.cells(x, z)]
        return np.asarray(below * layer.where(x, y, z) if layer.where else below)

    return layer.replace(stored=True, where=where)


def _material_like(model: Asset, layer: Layer) -> Material:
    """A meadow's material without maps, for blades with this one's measures, colour and wind."""
    refusal = AssetgenError("stored = false needs one blade of grass, such as grass_strand.")
    if len(model.parts) != 1:
        raise refusal
    mesh, worn = model.parts[0].mesh, model.parts[0].material
    sway, surface = mesh.sway, worn.surface
    is_plain = isinstance(surface, Foliage | Facets) and not worn.shader.cut_out
    if not (is_plain and sway and "across" in mesh.attributes):
        raise refusal
    tip = int(sway.weight.argmax())
    curl = float(np.hypot(*sway.curl[tip]))
    length = float(np.linalg.norm(sway.stem[tip]) / np.sinc(curl * sway.weight[tip] / 2))
    if (
        np.ptp(mesh.positions - sway.stem, axis=0).max() > 1e-3 * length
        or np.ptp(sway.curl, 0).any()
    ):
        raise refusal
    wide = 2 * float(np.linalg.norm(mesh.attributes["across"], axis=1).max())
    shared = ("scale_variation", "tilt", "tint_variation", "clumping", "clump_size")
    meadow = Meadow(
        **{key: getattr(layer, key) for key in shared},
        height=length * layer.scale,
        width=wide * layer.scale,
        curl=min(curl, 1),
    )
    if isinstance(surface, Foliage):
        meadow = meadow.replace(tint=surface.tint, translucency=surface.translucency)
        return Material(meadow, worn.texture, worn.wind)
    colour = np.ones(3) if mesh.tints is None else mesh.tints[tip, :3]
    if worn.texture:
        colour = colour * Sampler(worn.texture, 0)(mesh.uvs[tip][:, None])[:3, 0]
    tint = colours.hex_of_linear(colour)
    return Material(meadow.replace(tint=tint, faceted=True), wind=worn.wind)


def _cover_of(habitat: Habitat) -> dict[str, Any]:
    """The controls for the snow or sand, if any, that most of the ground wears."""
    level, soil = habitat.site.level, habitat.soil
    ground = level.parts[np.bincount(level.part_of[soil.faces], soil.areas).argmax()]
    for each in ground.material.layers[::-1]:
        if isinstance(each, Snow | Sand):
            return {"covered": True, "cover_amount": each.amount, "cover_colour": each.colour}
    colour = habitat.ground_colour
    if isinstance(ground.material.surface, Ground) and colours.srgb(colour)[:3].min() > _SNOW_WHITE:
        # A terrain in winter has snow in place of its turf.
        return {"covered": True, "cover_amount": Snow().amount, "cover_colour": colour}
    return {}


def _tufts(worn: Material, roots: Array, blades: float, layer: Layer) -> Scatter:
    """What a viewer without our shaders shows."""
    assert isinstance(worn.surface, Meadow)
    name, each = f"{layer.name}_plain", np.arange(_TUFT_BLADES)
    radii, turns = 0.5 * worn.surface.height * np.sqrt(each / _TUFT_BLADES), 2.39996 * each
    places = np.c_[radii * np.sin(turns), np.zeros(_TUFT_BLADES), radii * np.cos(turns)]
    widening = min(1.35 * math.sqrt(max(blades / _TUFT_BLADES / len(roots), 1)), 4)
    material = worn.replace(surface=worn.surface.replace(stand_in=True), name=fitted_name(name))
    tuft = Part(blades_at(places, STRAIGHT, worn.surface, widening), material)
    chances = Random().child(name).stream("tufts").random((2, len(roots)))
    scales = 1 + layer.scale_variation * (chances[0] - 0.5)
    copies = upright(roots, scales, 2 * np.pi * chances[1])
    return Scatter(((tuft,),), copies.replace(chunk_starts=np.array([0, len(copies)])), name)


@cache
def _drifts() -> Texture:
    """Three smooth noises, for the height, colour and lean that change across a meadow."""
    each = (noise(Random().child(name), 64, frequency=7, octaves=2) for name in "rgb")
    return Texture(np.stack([*each], axis=-1), "mask", tiles=True, name="meadow_drifts")


def _steps(maps: LayerMaps, layer: Layer) -> Array:
    """Cells at the top of a step, across which blended heights would leave blades in the air."""
    most = 1.5 * maps.grid.cell * math.tan(math.radians(min(layer.slope[1], _STEEPEST))) + 0.02
    down, right = (np.diff(maps.height, axis=axis) for axis in (0, 1))
    found = np.zeros(maps.grid.shape, bool)
    found[1:] |= down > most
    found[:-1] |= down < -most
    found[:, 1:] |= right > most
    found[:, :-1] |= right < -most
    return found
