"""Tileable colour and normal maps of ground, painted for a stylised game."""

from typing import Literal, TypeAlias

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core.arrays import Array
from assetgen.core.colours import srgb
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.reuse import reusable
from assetgen.images.filters.normals import normal_map
from assetgen.images.painting.shapes import strips
from assetgen.nature.land import surface_kinds as kinds

SurfaceKind: TypeAlias = Literal[
    "rock", "moss", "snow", "sand", "soil", "grass", "forest_floor", "gravel", "mud"
]

MAX_SURFACE_SIDE = 4096

# Shade, body, highlight and accent. Shades lean cool and highlights warm, as a painter's do.
_KINDS = {
    "rock": (kinds.rock, "#474a57", "#8b8b8d", "#cbc6b8", "#948e85"),
    "moss": (kinds.moss, "#27452a", "#5c8036", "#b0c75e", "#778c38"),
    "snow": (kinds.snow, "#b2c6e4", "#e4ecf6", "#ffffff", "#d9e8f6"),
    "sand": (kinds.sand, "#b08757", "#dcbf88", "#f7e7bb", "#b5a48c"),
    "soil": (kinds.soil, "#33231e", "#6d4e36", "#ab8759", "#827565"),
    "grass": (kinds.grass, "#3c6532", "#628e3a", "#98b854", "#769440"),
    "forest_floor": (kinds.forest_floor, "#3d2e25", "#7b5836", "#c29655", "#74733a"),
    "gravel": (kinds.gravel, "#4a4441", "#8c8578", "#d0c8b6", "#7f848c"),
    "mud": (kinds.mud, "#30261f", "#5b4835", "#8c7655", "#4b4538"),
}


@reusable
def surface(
    rng: Random,
    kind: SurfaceKind = "rock",
    size: int = 512,
    *,
    tint: str = "#ffffff",
    contrast: float = 1.0,
    bumpiness: float = 1.0,
    green: Literal["up", "down"] = "up",
    name: str = "",
) -> tuple[Texture, Texture]:
    """A tiling ground texture: a colour map called `name`, and a normal map, `name_normal`.

    The colour holds no light from any one side, so a tile can be turned.
    """
    pixels, height = painted(rng, kind, size, tint, contrast)
    height *= bumpiness
    normal_name = f"{name}_normal" if name else "normal"
    normals = normal_map(height, green=green, name=normal_name)
    return Texture(pixels, tiles=True, name=name), normals


def painted(
    rng: Random, kind: SurfaceKind, size: int, tint: str = "#ffffff", contrast: float = 1.0
) -> tuple[Array, Array]:
    """A surface's 8-bit sRGB colours, and its heights as shares of the tile's side."""
    if kind not in _KINDS:
        raise unknown("surface", kind, _KINDS)
    if not 16 <= size <= MAX_SURFACE_SIDE:
        raise AssetgenError(
            f"A surface's side must be 16 to {MAX_SURFACE_SIDE} pixels, not {size}."
        )
    shape, *palette = _KINDS[kind]
    shade, body, highlight, accent = ((srgb(each) * srgb(tint))[:3, None] for each in palette)
    # Each channel is a sum of the body's colour and shares of the ways to the other three.
    ways = [body + 0.5 / 255, accent - body, highlight - body, body - shade]
    mixer = 255 * np.hstack(ways, dtype=np.float32).T
    pixels, height = np.empty((size, size, 3), np.uint8), np.empty((size, size), np.float32)
    for rows, strip in zip(strips(size), shape(rng.child(kind), size), strict=True):
        shares = np.empty((4, *strip.tone.shape), np.float32)
        shares[0], shares[1], height[rows] = 1, strip.accent, strip.height
        tone = strip.tone * contrast
        tone.clip(0, 1, out=shares[2])
        tone.clip(-1, 0, out=shares[3])
        mixed = shares.reshape(4, -1).T @ mixer
        pixels[rows] = mixed.clip(0, 255, out=mixed).reshape(-1, size, 3)
    return pixels, height
