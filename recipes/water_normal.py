from typing import Annotated, Any, Literal

from assetgen import Asset, Bits, Random, Size, param, recipe, textures

PRESET = -1


@recipe
def water_normal(
    rng: Random,
    size: Size = 1024,
    preset: Annotated[
        textures.WaterPreset, param("Kind of water; gives every value left at -1")
    ] = "ripples",
    metres: Annotated[float, param("Side of the tile", -1, 2000, "m")] = PRESET,
    wind_speed: Annotated[float, param("Raises longer, steeper waves", -1, 40, "m/s")] = PRESET,
    fetch: Annotated[float, param("Open water upwind; lengthens waves", -1, 1e6, "m")] = PRESET,
    shortest: Annotated[float, param("Waves shorter than this fade out", -1, 50, "m")] = PRESET,
    choppiness: Annotated[float, param("Round crests at 0, sharp at 1", -1, 1)] = PRESET,
    spread: Annotated[float, param("Long crests at 0, waves from all sides at 1", -1, 1)] = PRESET,
    strength: Annotated[float, param("Wave height, as a multiple of nature's", -1, 8)] = PRESET,
    direction: Annotated[float, param("Wind, anticlockwise from +U", -360, 360, "degrees")] = 0,
    height_range: Annotated[
        float, param("Height from black to white; 0 fits the waves", 0, 1000, "m")
    ] = 0,
    green: Annotated[Literal["up", "down"], param("Green's direction; down for Unreal")] = "up",
    bits: Bits = 8,
) -> Asset:
    """A tileable normal map of wind waves, with its 16-bit height map."""
    sea = {
        "metres": metres,
        "wind_speed": wind_speed,
        "fetch": fetch,
        "shortest": shortest,
        "choppiness": choppiness,
        "spread": spread,
        "strength": strength,
    }
    chosen: dict[str, Any] = {name: value for name, value in sea.items() if value != PRESET}
    normals, heights = textures.water_maps(
        rng,
        size,
        preset,
        bits=bits,
        green=green,
        height_range=height_range,
        direction=direction,
        **chosen,
    )
    return Asset(normals, heights)
