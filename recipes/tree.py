from functools import partial
from typing import Annotated

import assetgen as ag
from assetgen import geometry, param, textures


@ag.recipe
def tree(
    rng: ag.Random,
    species: Annotated[ag.SpeciesLike, param("A stock species, or one in species/")] = "oak",
    height: Annotated[float | None, param("To the top; none suits the species", 1, 60, "m")] = None,
    season: Annotated[
        textures.Season, param("Colours and thins the leaves; snow in winter")
    ] = "summer",
    spread: Annotated[float, param("Multiplies the crown's usual width", 0.6, 1.5)] = 1.0,
    girth: Annotated[float, param("Multiplies the wood's usual thickness", 0.5, 1.8)] = 1.0,
    crookedness: Annotated[float, param("How far the wood leans and winds", 0, 2)] = 1.0,
    triangles: Annotated[int, param("Most triangles in the GLB", 120, 100_000)] = 8000,
    leaf_colour: Annotated[
        ag.Colour | None, param("In place of the season's", palette="leaves")
    ] = None,
    bark_colour: Annotated[
        ag.Colour | None, param("In place of the species' own", palette="bark")
    ] = None,
    size: Annotated[int, param("Side of the leaf atlas", 128, 4096, "px")] = 1024,
    texture_seed: ag.TextureSeed = None,
    age: Annotated[float, param("A sapling at 0, mature at 0.5, a veteran at 1", 0, 1)] = 0.5,
    health: Annotated[float, param("Dies back below 1; dead and broken at 0", 0, 1)] = 1.0,
    crowding: Annotated[float, param("1 has the long, bare trunk of a dense wood", 0, 1)] = 0.0,
    leaf_image: Annotated[ag.ImageFile, param("Your picture of one leaf, stalk down")] = "",
    bark_image: Annotated[ag.ImageFile, param("Your tiling picture of bark")] = "",
    style: ag.Style = "stylised",
) -> ag.Asset:
    """A tree of any species, with layered wind, LODs and a collider."""
    habit = geometry.Habit(spread, girth, crookedness)
    painted = partial(ag.tree_asset, size=size, brush=rng.textures(texture_seed))
    return (ag.low_poly_tree if style == "lowpoly" else painted)(
        geometry.Tree(rng, species, height, habit, age=age, health=health, crowding=crowding),
        season,
        triangles=triangles,
        leaf_colour=leaf_colour,
        bark_colour=bark_colour,
        leaf_image=ag.load_image(leaf_image) if leaf_image else None,
        bark_image=ag.load_image(bark_image) if bark_image else None,
    )
