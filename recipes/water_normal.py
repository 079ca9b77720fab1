from typing import Annotated, Any, Literal

from assetgen import Asset, Bits, Random, Size, param, recipe, textures


@recipe
def water_normal(
    rng: Random,
    size: Size = 1024,
    preset: Annotated[
        textures.WaterPreset, param("Kind of water; gives every value left at none")
    ] = "ripples",
    metres: Annotated[float | None, param("Side of the tile", 0.001, 2000, "m")] = None,
    wind_speed: Annotated[
        float | None, param("Raises longer, steeper waves", 0.001, 40, "m/s")
    ] = None,
    fetch: Annotated[
        float | None, param("Open water upwind; lengthens waves", 0.001, 1e6, "m")
    ] = None,
    shortest: Annotated[
        float | None, param("Waves shorter than this fade out", 0.001, 50, "m")
    ] = None,
    choppiness: Annotated[float | None, param("Round crests at 0, sharp at 1", 0, 1)] = None,
    spread: Annotated[
        float | None, param("Long crests at 0, waves from all sides at 1", 0, 1)
    ] = None,
    strength: Annotated[
        float | None, param("Wave height, as a multiple of nature's", 0.001, 8)
    ] = None,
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
    chosen: dict[str, Any] = {name: value for name, value in sea.items() if value is not None}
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
