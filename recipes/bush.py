from typing import Annotated

import assetgen as ag
from assetgen import geometry, param, textures


@ag.recipe
def bush(
    rng: ag.Random,
    height: Annotated[float, param("To the top", 0.2, 6, "m")] = 1.3,
    season: Annotated[
        textures.Season, param("Colours and thins the leaves; snow in winter")
    ] = "summer",
    spread: Annotated[float, param("Multiplies the crown's usual width", 0.6, 1.5)] = 1.0,
    girth: Annotated[float, param("Multiplies the wood's usual thickness", 0.5, 1.8)] = 1.0,
    crookedness: Annotated[float, param("How far the wood leans and winds", 0, 2)] = 1.0,
    triangles: Annotated[int, param("Most triangles in the GLB", 800, 100_000)] = 2500,
    leaf_colour: Annotated[
        ag.Colour | None, param("In place of the season's", palette="leaves")
    ] = None,
    bark_colour: Annotated[
        ag.Colour | None, param("In place of the species' own", palette="bark")
    ] = None,
    size: Annotated[int, param("Side of the leaf atlas", 128, 4096, "px")] = 512,
    texture_seed: ag.TextureSeed = None,
) -> ag.Asset:
    """A rounded shrub, in blossom in spring."""
    return ag.tree_asset(
        geometry.Tree(rng, "bush", height, geometry.Habit(spread, girth, crookedness)),
        season,
        triangles=triangles,
        size=size,
        leaf_colour=leaf_colour,
        bark_colour=bark_colour,
        brush=rng.textures(texture_seed),
    )
