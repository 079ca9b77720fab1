from typing import Annotated, Literal

import numpy as np

import assetgen as ag
from assetgen import Array, AssetgenError, Colour, ImageFile, geometry, param, textures

_MOST_FACETS = 40


@ag.recipe
def terrain(
    rng: ag.Random,
    width: Annotated[
        float | None, param("Longer side: 60, or an elevation file's own", 1, 200_000, "m")
    ] = None,
    height: Annotated[
        float | None, param("Rise from the map's 0 to its 1: 13, or the file's", 0.01, 9000, "m")
    ] = None,
    heightmap: Annotated[ImageFile, param("Your own heights, in place of hills and basin")] = "",
    units: Annotated[ag.HeightUnits, param("What the values of that file are")] = "auto",
    hills: Annotated[int, param("Roughly how many hills fit across", 1, 12)] = 3,
    erosion: Annotated[float, param("Depth of the valleys between them", 0, 1)] = 0.55,
    basin: Annotated[float, param("Width of the lake over the patch's; 0 for none", 0, 0.9)] = 0.45,
    water_level: Annotated[
        float, param("Share of the height below Y = 0; 0 is dry", 0, 0.8)
    ] = 0.12,
    water: Annotated[
        Literal["level", "basins", "none"], param("Fill up to Y = 0, or every hollow too")
    ] = "level",
    rock_slope: Annotated[float, param("Slope from which rock shows", 5, 90, "degrees")] = 38,
    paths: Annotated[str, param("X,Z points, as in -9,20 0,24; with ; between paths")] = "",
    path_width: Annotated[float, param("Width of the paths", 0.2, 100, "m")] = 1.6,
    river: Annotated[str, param("auto, the X,Z of its spring, or X,Z points to follow")] = "",
    river_width: Annotated[float, param("From bank to bank", 0.2, 2000, "m")] = 3.0,
    river_speed: Annotated[float, param("Where it is level", 0.3, 3, "m/s")] = 0.8,
    segments: Annotated[int, param("Quads along the longer side", 1, 2048)] = 128,
    tiles: Annotated[int, param("Tiles with LODs along the longer side", 1, 32)] = 1,
    size: Annotated[int, param("Longer side of the maps", 16, 4097, "px")] = 1024,
    height_file: Annotated[
        Literal["none", "r16", "exr"], param("A copy of the heights for an engine's terrain")
    ] = "none",
    skirt: Annotated[bool, param("Close the sides with walls of earth")] = True,
    cover: Annotated[textures.SurfaceKind, param("What gentle slopes are made of")] = "grass",
    grass_colour: Annotated[Colour, param("Colour of gentle slopes", palette="turf")] = "#688f40",
    rock_colour: Annotated[Colour, param("Colour of steep slopes", palette="cliff")] = "#857d72",
    sand_colour: Annotated[Colour, param("Colour of the shore", palette="sand")] = "#dcc896",
    water_colour: Annotated[Colour, param("Colour of the lake", palette="water")] = "#0b5878",
    cover_image: Annotated[ImageFile, param("Your own tiling image for gentle slopes")] = "",
    rock_image: Annotated[ImageFile, param("Likewise for steep slopes")] = "",
    sand_image: Annotated[ImageFile, param("Likewise for the shore")] = "",
    path_image: Annotated[ImageFile, param("Likewise for paths and bare earth")] = "",
    style: ag.Style = "stylised",
) -> ag.Asset:
    """Eroded hills round a lake, with paths, a river, and maps of height, flow and grass."""
    trails = geometry.Footpath.parse(paths, path_width)
    file = ag.load_heights(heightmap, units) if heightmap else None
    if file and file.in_metres:
        relief, width, low, high, beach = _surveyed(file, width, height, water_level)
    else:
        width, height = width or 60, height or 13
        low, high = -water_level * height, (1 - water_level) * height
        beach = 0.04 * height if water_level else 0
    if high - low > 10 * width:
        raise AssetgenError(f"height may be up to ten times width, so {10 * width:g} m here.")
    if not file:
        side = 2 ** (max(segments, size // 2, 128) - 1).bit_length() + 1
        relief = textures.hills(
            rng, frequency=hills, erosion=erosion, basin=basin, water_level=water_level, size=side
        )
    elif not file.in_metres:
        relief = file.heights
        relief = textures.heights_of(ag.Texture(relief)) if file.terraced else relief
    sides = np.array(file.extent if file and file.extent else np.subtract(relief.shape[::-1], 1))
    across, down = map(float, width * sides / sides.max())
    land = geometry.Terrain(
        rng,
        relief * (high - low) + low,
        across,
        down,
        size=size,
        segments=min(segments, _MOST_FACETS) if style == "lowpoly" else segments,
        tiles=tiles,
        span=(low, high),
    )
    for trail in trails:
        land.add_path(trail)
    if river.strip():
        land.add_river(geometry.River.parse(river), river_width, river_speed)

    def layer(image: str, kind: textures.SurfaceKind, colour: str | None, most: int) -> ag.Texture:
        if image:
            return textures.ground_layer(rng, ag.load_image(image))
        return textures.ground_layer(rng, kind, min(size, most), colour)

    # However shallow the lake is, its middle gets the deep colour.
    tuning = {"water.depth_distance": min(max(-1.3 * low, 0.5), 12)}
    lake = ag.maker(rng, **tuning)("water", calm=True, colour=water_colour, size=min(size, 256))
    model = land.model(
        cover=layer(cover_image, cover, grass_colour if cover == "grass" else None, 1024),
        rock=layer(rock_image, "rock", rock_colour, 1024),
        sand=layer(sand_image, "sand", sand_colour, 512),
        earth=layer(path_image, "soil", "#8f7858", 512),
        rock_slope=rock_slope,
        beach=beach,
        water=None if water == "none" else lake.parts[0].material,
        basins=water == "basins",
        walls=skirt,
        height_file=None if height_file == "none" else height_file,
    )
    return ag.styled(model, style)


def _surveyed(
    file: ag.Elevation, width: float | None, height: float | None, water_level: float
) -> tuple[Array, float, float, float, float]:
    """Real heights in 0..1, the width, the Y of 0 and of 1, and the height of the beach."""
    low, high = float(file.heights.min()), float(file.heights.max())
    real = max(file.extent) if file.extent else width
    if not real:
        raise AssetgenError(
            f"The heightmap holds heights from {low:.0f} to {high:.0f} m, but does not say how "
            "wide it is. Set width to the real length of its longer side, in metres."
        )
    high, width = max(high, low + 0.01), width or real
    relief = (file.heights - low) / (high - low)
    if height:
        beach = 0.04 * height if water_level else 0
        return relief, width, -water_level * height, (1 - water_level) * height, beach
    scale = width / real
    return relief, width, low * scale, high * scale, 2 * scale if water_level else 0
