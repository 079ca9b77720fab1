from typing import Annotated

from assetgen import (
    Asset,
    Colour,
    Foliage,
    Material,
    Part,
    Random,
    Snow,
    Style,
    TextureSeed,
    Wind,
    geometry,
    param,
    recipe,
    styled,
    textures,
)


@recipe
def reeds(
    rng: Random,
    season: Annotated[textures.Season, param("Green, gold or dry")] = "summer",
    height: Annotated[float, param("Height of the tallest cattail", 0.2, 5, "m")] = 1.6,
    spread: Annotated[float, param("Radius of the patch of roots", 0.01, 2, "m")] = 0.28,
    blades: Annotated[int, param("Number of blades; winter leaves fewer", 1, 300)] = 34,
    cattails: Annotated[int, param("Number of cattails", 0, 60)] = 5,
    bend: Annotated[float, param("How far blades typically curve", 0, 45, "degrees")] = 32,
    colour: Annotated[
        Colour | None, param("Of the blades' tips, in place of the season's", palette="grass")
    ] = None,
    head_colour: Annotated[Colour | None, param("Of the cattails, likewise")] = None,
    triangles: Annotated[int, param("The most that LOD 0 may have", 3, 20_000)] = 600,
    texture_seed: TextureSeed = None,
    style: Style = "stylised",
) -> Asset:
    """A stand of blades and cattails for the water's edge."""
    root, tip, dryness, kept = {
        "spring": ("#3f8038", "#a9d65c", 0.0, 1),
        "summer": ("#2f6a38", "#97c257", 0.06, 1),
        "autumn": ("#66752f", "#e0b94e", 0.35, 1),
        "winter": ("#7a6440", "#d6c08e", 0.5, 0.7),
    }[season]
    count, brush = round(blades * kept), rng.textures(texture_seed)
    ladder = geometry.reeds(
        rng, height=height, spread=spread, count=count, cattails=cattails, bend=bend
    )
    skins = (
        textures.blade_texture(brush, textures.BladeColours(root, colour or tip, dryness=dryness)),
        textures.cattail(brush, season, head_colour),
    )
    snow = [Snow.on_leaves()] if season == "winter" else []
    wind = Wind(bend_strength=0.14, lean=0.04, max_bend=0.5, flutter=0.12)
    materials = [Material(Foliage(), skin, wind, layers=snow) for skin in skins]
    levels = geometry.within(triangles, ladder, f"{count} blades and {cattails} cattails")
    finest, *lods = (list(map(Part, meshes, materials)) for meshes in levels)
    return styled(Asset(*finest, lods=lods), style)
