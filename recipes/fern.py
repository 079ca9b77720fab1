from typing import Annotated

from assetgen import (
    Asset,
    Colour,
    Foliage,
    ImageFile,
    Material,
    Part,
    Random,
    Snow,
    Style,
    TextureSeed,
    Wind,
    geometry,
    load_image,
    param,
    recipe,
    styled,
    textures,
)


@recipe
def fern(
    rng: Random,
    season: Annotated[textures.Season, param("In winter the fronds lie low")] = "summer",
    length: Annotated[float, param("Length of a frond", 0.1, 4, "m")] = 0.9,
    fronds: Annotated[int, param("Number of fronds", 3, 80)] = 18,
    droop: Annotated[float, param("How far the fronds arch over", 0, 1)] = 0.45,
    colour: Annotated[Colour | None, param("In place of the season's", palette="leaves")] = None,
    triangles: Annotated[int, param("The most that LOD 0 may have", 12, 10_000)] = 360,
    size: Annotated[int, param("Side of the texture", 32, 4096, "px")] = 512,
    texture_seed: TextureSeed = None,
    style: Style = "stylised",
    leaf_image: Annotated[ImageFile, param("Your picture of one leaflet, stalk down")] = "",
) -> Asset:
    """A rosette of arching fronds."""
    droop += {"spring": -0.2, "summer": 0, "autumn": 0.1, "winter": 0.45}[season]
    ladder = geometry.fronds(rng, length=length, count=fronds, droop=droop, style=style)
    leaf = load_image(leaf_image) if leaf_image else None
    atlas = textures.leaves(rng.textures(texture_seed), "fern", season, size, colour, image=leaf)
    atlas = textures.plain(atlas) if style == "lowpoly" else atlas
    snow = [Snow.on_leaves()] if season == "winter" else []
    wind = Wind(bend_strength=0.45, max_bend=0.6, leaf_flutter=0.3)
    material = Material(Foliage(root_blend=0.25, translucency=0.65), atlas, wind, layers=snow)
    levels = geometry.within(triangles, ladder, f"{fronds} fronds")
    finest, *lods = (Part(mesh, material) for (mesh,) in levels)
    return styled(Asset(finest, lods=lods), style)
