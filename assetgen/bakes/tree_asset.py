"""A tree dressed for a season, with its LODs, its cards and its collider."""

from dataclasses import replace

from assetgen import textures
from assetgen.asset import Asset, Material, Part, Random
from assetgen.bakes.impostor import impostor
from assetgen.effects import Coverage, Foliage, Plain, Wind
from assetgen.geometry import Tree

# The share of cards that stay. Winter's are painted as twigs with a few dry leaves.
_LEAFINESS = {"spring": 0.85, "summer": 1.0, "autumn": 0.7, "winter": 0.35}


def tree_asset(
    tree: Tree,
    season: textures.Season = "summer",
    *,
    triangles: int = 8000,
    size: int = 1024,
    leaf_colour: str | None = None,
    bark_colour: str | None = None,
    brush: Random | None = None,
    wind: Wind | None = None,
) -> Asset:
    """`size` is the leaf atlas's side, and `brush` paints in place of the tree's own streams."""
    brush, wind = brush or tree.rng, wind or Wind()
    atlas = textures.leaves(brush, tree.species, season, size, leaf_colour)
    foliage = Material(Foliage(flip_back_faces=False, root_blend=0, translucency=0.45), atlas, wind)
    colour, normal = textures.bark(brush, tree.species, size // 2, bark_colour)
    bark = Material(Plain(), colour, wind, normal)
    if season == "winter":
        snow = Coverage(direction=(0, 1.6, 0), intensity=0.5, overlay_tint="#f2f6fc", break_up=0.4)
        bark = replace(bark, surface=snow)

    levels = replace(tree, leafiness=tree.leafiness * _LEAFINESS[season]).levels(triangles)
    finest, *lods = (
        [Part(mesh, worn) for mesh, worn in ((leaves, foliage), (wood, bark)) if mesh]
        for wood, leaves in levels
    )
    cards = impostor(finest, size=size // 2)
    return Asset(*finest, lods=[*lods, cards], collider=tree.collider())
