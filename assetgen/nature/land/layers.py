"""The ground effect's material: its layers as images, and the same ground on a model's foot."""

from typing import TypeAlias

import numpy as np

from assetgen.asset import Asset, Material, Random, Texture
from assetgen.core import colours
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects import Ground
from assetgen.nature.land.surfaces import SurfaceKind, painted

GroundLayer: TypeAlias = SurfaceKind | Texture

# The share of a tile's side that alpha's range stands for, as in ground.glsl.
_RELIEF = 0.04
# Importers repaint pixels that are nearly clear.
_LEAST_ALPHA = 0.12
# From a distance the dark between the blades would make a lawn gloomy.
_TURF = "#688f40"


def ground_layer(
    rng: Random, source: GroundLayer, size: int = 512, colour: str | None = None, name: str = ""
) -> Texture:
    """A tiling image with its height in alpha, from a kind of surface or from your own image.

    `colour` becomes its average. An image's alpha is its height, or else its brightness is.
    """
    if isinstance(source, Texture):
        if not (colour or source.imported) and source.tiles and source.pixels.shape[2] == 4:
            return source.replace(name=name or source.name)
        channels = (0, 1, 2) if source.pixels.shape[2] > 2 else (0, 0, 0)
        pixels = source.pixels[..., channels] / np.float32(source.peak)
        varies = source.alpha is not None and np.ptp(source.alpha) > 0
        relief = source.pixels[..., -1] / np.float32(source.peak) if varies else pixels.mean(axis=2)
        height = relief * (_RELIEF if varies else _RELIEF / 2)
    else:
        stored, height = painted(rng, source, size)
        pixels = stored / np.float32(255)
    if colour:
        pixels *= colours.srgb(colour)[:3] / np.maximum(_average(pixels), 1e-3)
    alpha = (0.5 + (height - np.median(height[::4, ::4])) / _RELIEF).clip(_LEAST_ALPHA, 1)
    imported = isinstance(source, Texture) and source.imported
    return Texture(np.dstack([pixels, alpha]), tiles=True, name=name, imported=imported)


def ground_material(
    rng: Random,
    ground: Ground | None = None,
    *,
    base: GroundLayer = "grass",
    cliff: GroundLayer = "rock",
    shore: GroundLayer = "sand",
    red: GroundLayer = "soil",
    green: GroundLayer = "gravel",
    blue: GroundLayer = "mud",
    splat: Texture | None = None,
    size: int = 512,
) -> Material:
    """A material that wears the ground effect. The mesh needs no UVs, unless `splat` does.

    The red, green and blue of `splat` say where those layers lie. A layer that can show nowhere
    is not made, except for red, which also shows round cliffs.
    """
    ground = ground or Ground()
    if base == "grass":
        base = ground_layer(rng, base, size, _TURF)
    sources = {"base": base, "cliff": cliff, "red": red}
    if ground.shore_height > Ground().shore_height:
        sources["shore"] = shore
    if splat:
        if splat.pixels.shape[2] < 3:
            raise AssetgenError("A splat map needs red, green and blue channels, but this is grey.")
        masked = {"green": (green, 1), "blue": (blue, 2)}
        sources |= {
            slot: each for slot, (each, at) in masked.items() if splat.pixels[..., at].any()
        }
    maps = {
        slot: ground_layer(rng, each, size, name=f"{slot}_layer") for slot, each in sources.items()
    }
    if splat:
        maps["splat"] = splat.replace(use="mask", name="splat")
    return Material(ground, maps=maps, name="ground")


def bedded(model: Asset, ground: Material, foot: float = 0.3) -> Asset:
    """The model with that ground creeping `foot` metres up its rock and wood.

    It follows the ground's splat map only if that has a `splat_box`.
    """
    if not isinstance(ground.surface, Ground):
        raise AssetgenError(
            "A model can be bedded only in a material that wears the ground effect."
        )
    layer = ground.surface.replace(foot=foot)
    maps = {
        slot: each for slot, each in ground.maps.items() if slot != "splat" or layer.splat_box[2]
    }

    def worn(material: Material) -> Material:
        if material.shader.lighting != "solid" or material.shader.cut_out:
            return material
        return material.replace(layers=(*material.layers, layer), maps={**material.maps, **maps})

    return model.with_materials(worn)


def _average(pixels: Array) -> Array:
    return pixels[::3, ::3].mean(axis=(0, 1), dtype=np.float64).astype(np.float32)
