from typing import Annotated

from assetgen import (
    Asset,
    AssetgenError,
    Colour,
    ImageFile,
    Material,
    Part,
    Plain,
    Random,
    Texture,
    geometry,
    load_image,
    param,
    recipe,
    textures,
)


@recipe
def terrain(
    rng: Random,
    width: Annotated[float, param("Length of the longer side", 1, 10_000, "m")] = 60,
    height: Annotated[float, param("Rise from the height map's 0 to its 1", 0.01, 2000, "m")] = 13,
    heightmap: Annotated[ImageFile, param("Your own heights, in place of hills and basin")] = "",
    hills: Annotated[int, param("Roughly how many hills fit across", 1, 12)] = 3,
    erosion: Annotated[float, param("Depth of the gullies on their slopes", 0, 1)] = 0.55,
    basin: Annotated[float, param("Width of the lake over the patch's; 0 for none", 0, 0.9)] = 0.45,
    water_level: Annotated[
        float, param("Share of the height below Y = 0; 0 is dry", 0, 0.8)
    ] = 0.12,
    rock_slope: Annotated[float, param("Slope from which rock shows", 5, 90, "degrees")] = 38,
    segments: Annotated[int, param("Quads along the longer side", 1, 2048)] = 128,
    size: Annotated[int, param("Longer side of the maps", 16, 4097, "px")] = 1024,
    skirt: Annotated[bool, param("Close the sides with walls of earth")] = True,
    grass_colour: Annotated[Colour, param("Colour of gentle slopes", palette="turf")] = "#688f40",
    rock_colour: Annotated[Colour, param("Colour of steep slopes", palette="cliff")] = "#857d72",
    sand_colour: Annotated[Colour, param("Colour of the shore", palette="sand")] = "#dcc896",
) -> Asset:
    """A patch of hills round a lake bed, with height, slope, shore and grass maps."""
    if height > 10 * width:
        raise AssetgenError(f"height may be up to ten times width, so {10 * width:g} m here.")
    if heightmap:
        relief = textures.heights_of(load_image(heightmap, "height"))
    else:
        relief = textures.hills(
            rng, frequency=hills, erosion=erosion, basin=basin, water_level=water_level
        )
    down, across = ((side - 1) / (max(relief.shape) - 1) for side in relief.shape)
    fine, coarse = (
        textures.resample(relief, (max(round(n * down), 1) + 1, max(round(n * across), 1) + 1))
        for n in (size - 1, segments)
    )
    ground, grid = ((each.clip(0, 1) - water_level) * height for each in (fine, coarse))
    maps = textures.landscape(
        rng,
        ground,
        grid,
        width=width * across,
        beach=0.04 * height if water_level else 0,
        rock_slope=rock_slope,
        grass=grass_colour,
        rock=rock_colour,
        sand=sand_colour,
    )
    extent = width * across, width * down
    material = Material(Plain(roughness=0.95), maps.colour, normal_map=maps.normal_map)
    parts = [Part(geometry.heightfield(grid, *extent), material, "ground")]
    if skirt:
        walls = geometry.skirt(grid, *extent, bottom=grid.min() - 0.01 * (width + height))
        parts.append(Part(walls, Material(Plain(tint="#7a6046", roughness=1)), "skirt"))
    height_map = Texture(fine, "height", name="height", bits=16)
    return Asset(
        *parts,
        height_map,
        maps.slope,
        maps.shore,
        maps.grass,
        collider=geometry.collider_of(*parts),
    )
