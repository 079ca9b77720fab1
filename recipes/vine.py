from typing import Annotated

from assetgen import (
    Asset,
    Colour,
    Foliage,
    ImageFile,
    Material,
    Part,
    Plain,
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
def vine(
    rng: Random,
    season: Annotated[textures.Season, param("Red in autumn, dark in winter")] = "summer",
    length: Annotated[float, param("Drop of the longest strand", 0.2, 12, "m")] = 2.0,
    width: Annotated[float, param("Width of the row of strands", 0.05, 10, "m")] = 1.6,
    strands: Annotated[int, param("Number of strands", 1, 60)] = 6,
    spray: Annotated[float, param("Length of one spray of leaves", 0.1, 2, "m")] = 0.42,
    colour: Annotated[
        Colour | None, param("Of the leaves, in place of the season's", palette="leaves")
    ] = None,
    triangles: Annotated[int, param("The most that LOD 0 may have", 12, 50_000)] = 750,
    size: Annotated[int, param("Side of the texture", 32, 4096, "px")] = 512,
    texture_seed: TextureSeed = None,
    style: Style = "stylised",
    leaf_image: Annotated[ImageFile, param("Your picture of one leaf, stalk down")] = "",
) -> Asset:
    """Strands of ivy that hang from the origin and lift in a gust."""
    ladder = geometry.vines(
        rng, length=length, width=width, count=strands, spray=spray, style=style
    )
    leaf = load_image(leaf_image) if leaf_image else None
    atlas = textures.leaves(rng.textures(texture_seed), "ivy", season, size, colour, image=leaf)
    atlas = textures.plain(atlas) if style == "lowpoly" else atlas
    snow = [Snow.on_leaves()] if season == "winter" else []
    wind = Wind(bend_strength=0.3, lean=0.1, max_bend=0.6)
    materials = (
        Material(Foliage(root_blend=0, translucency=0.8), atlas, wind, layers=snow),
        Material(Plain(tint="#66593a", roughness=1), wind=wind),
    )
    levels = geometry.within(triangles, ladder, f"{strands} strands of this length")
    finest, *lods = (list(map(Part, meshes, materials)) for meshes in levels)
    return styled(Asset(*finest, lods=lods), style)
