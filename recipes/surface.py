from typing import Annotated, Literal

from assetgen import Asset, Colour, Random, param, recipe, textures


@recipe
def surface(
    rng: Random,
    kind: Annotated[textures.SurfaceKind, param("What the ground is made of")] = "rock",
    size: Annotated[int, param("Side of the textures", 16, 4096, "px")] = 1024,
    tint: Annotated[Colour, param("Multiplies the colours")] = "#ffffff",
    contrast: Annotated[float, param("Strength of the painted shade and highlights", 0, 2)] = 1.0,
    bumpiness: Annotated[float, param("Strength of the normal map", 0, 3)] = 1.0,
    green: Annotated[Literal["up", "down"], param("Normal map's green: down for Unreal")] = "up",
) -> Asset:
    """Tileable colour and normal maps of rock, soil, grass, gravel and other ground."""
    maps = textures.surface(
        rng, kind, size, tint=tint, contrast=contrast, bumpiness=bumpiness, green=green
    )
    return Asset(*maps)
