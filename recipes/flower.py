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
def flower(
    rng: Random,
    kind: Annotated[textures.FlowerKind, param("Which flower")] = "daisy",
    season: Annotated[textures.Season, param("Buds, blooms or seed heads")] = "summer",
    height: Annotated[float | None, param("In place of the kind's own", 0.05, 3, "m")] = None,
    stems: Annotated[int | None, param("In place of the kind's own number", 1, 40)] = None,
    head_size: Annotated[float, param("Over the kind's own", 0.3, 2)] = 1.0,
    colour: Annotated[Colour | None, param("Of the petals, in place of the kind's own")] = None,
    leaf_colour: Annotated[
        Colour | None, param("In place of the season's", palette="leaves")
    ] = None,
    triangles: Annotated[int, param("The most that LOD 0 may have", 16, 10_000)] = 450,
    size: Annotated[int, param("Side of the texture", 32, 4096, "px")] = 512,
    texture_seed: TextureSeed = None,
    style: Style = "stylised",
) -> Asset:
    """A clump of daisies, poppies, buttercups, cornflowers or lupins."""
    buds = {"spring": 0.45, "summer": 0.15, "autumn": 0, "winter": 0.6}[season]
    ladder = geometry.flowers(
        rng, kind, height=height, stems=stems, head_size=head_size, buds=buds, style=style
    )
    atlas = textures.petals(
        rng.textures(texture_seed), kind, season, size, colour, leaf_colour, style
    )
    snow = [Snow.on_leaves()] if season == "winter" else []
    wind = Wind(bend_strength=0.2, lean=0.05, max_bend=0.55, flutter=0.2)
    material = Material(Foliage(root_blend=0.1, translucency=0.9), atlas, wind, layers=snow)
    levels = geometry.within(triangles, ladder, "These stems")
    finest, *lods = (Part(mesh, material) for (mesh,) in levels)
    return styled(Asset(finest, lods=lods), style)
