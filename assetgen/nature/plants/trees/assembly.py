"""A tree dressed for a season, with its LODs, its cards and its collider."""

from dataclasses import replace

import numpy as np

from assetgen.asset import Asset, Material, Part, Random, Texture
from assetgen.authoring.species_files import load_species
from assetgen.bakes.impostor import impostor
from assetgen.effects import Coverage, Foliage, Plain, Wind
from assetgen.nature.plants.leaves.atlas import Season, leaves
from assetgen.nature.plants.trees.bark import bark
from assetgen.nature.plants.trees.tree import Tree

# The share of cards that stay in winter, when they are painted as twigs with a few dry leaves.
_WINTER_CARDS = 0.25


def tree_asset(
    tree: Tree,
    season: Season = "summer",
    *,
    triangles: int = 8000,
    size: int = 1024,
    leaf_colour: str | None = None,
    bark_colour: str | None = None,
    brush: Random | None = None,
    wind: Wind | None = None,
) -> Asset:
    """A finished tree for a season, with its materials, LODs and collider.

    `size` is the side of the leaf atlas. `brush` seeds the textures in place of the tree's `rng`.
    """
    brush, wind = brush or tree.rng, wind or Wind()
    species = load_species(tree.species)
    year = species.seasons
    cards = {"spring": year.spring_cards, "autumn": year.autumn_cards, "winter": _WINTER_CARDS}
    leafiness = tree.leafiness * cards.get(season, 1)
    bare = season == "winter" and not year.evergreen
    atlas = leaves(brush, species, season, size, leaf_colour)
    atlas = atlas if bare else _sunlit(atlas)
    surface = Foliage(flip_back_faces=False, root_blend=0, translucency=0.1 if bare else 0.45)
    foliage = Material(surface, atlas, wind)
    colour, normal = bark(brush, species, size // 2, bark_colour)
    trunk = Material(Plain(), colour, wind, normal)
    if season == "winter":
        snow = Coverage(direction=(0, 1.6, 0), intensity=0.5, overlay_tint="#f2f6fc", break_up=0.4)
        trunk = replace(trunk, surface=snow)

    tree = replace(tree, species=species, leafiness=leafiness, shade=_shade(atlas, season))
    finest, *lods = (
        [Part(mesh, worn) for mesh, worn in ((cards, foliage), (wood, trunk)) if mesh]
        for wood, cards in tree.levels(triangles)
    )
    painted = finest
    if bare:
        # Crossed pictures show through each other, and draw each fine twig a whole texel wide.
        wood, twigs = replace(tree, leafiness=tree.leafiness * 0.55).meshes(triangles)
        painted = [Part(mesh, worn) for mesh, worn in ((twigs, foliage), (wood, trunk)) if mesh]
    last = impostor(painted, size=size // 2)
    return Asset(*finest, lods=[*lods, last], collider=tree.collider())


def _shade(atlas: Texture, season: Season) -> tuple[float, float, float]:
    """The tint of the most hidden leaves: their own hue, since their light bounced off others."""
    texels = atlas.pixels[::4, ::4].reshape(-1, 4).astype(float)
    hue = texels[:, 3] @ texels[:, :3] + 1
    depth = 0.36 if season == "winter" else 0.22
    red, green, _ = depth * (hue / hue.max()) ** 1.3
    return max(0.85 * red, 0.08), max(0.9 * green, 0.12), depth


def _sunlit(atlas: Texture) -> Texture:
    """The atlas made lighter and warmer, to suit the crown's top, since tints only darken."""
    curves = 1 - np.linspace(1, 0, 256) ** np.array([[1.65], [1.4], [1.3], [1]])
    tables = np.rint(curves * 255).astype(np.uint8)
    channels = [table.take(atlas.pixels[..., index]) for index, table in enumerate(tables)]
    return Texture(np.stack(channels, axis=-1), name=atlas.name)
