"""A tree dressed for a season, with its LODs, its impostor and its collider."""

from dataclasses import replace

import numpy as np

from assetgen.asset import Asset, Material, Part, Random, Texture
from assetgen.authoring.species_files import load_species
from assetgen.authoring.style import Season
from assetgen.bakes.impostor import MIN_SIDE, impostor
from assetgen.core.arrays import mix, smoothstep
from assetgen.effects import Foliage, Plain, Snow, Wind
from assetgen.nature.plants.budget import LOD_SHARES
from assetgen.nature.plants.leaves.atlas import leaves
from assetgen.nature.plants.trees.bark import bark
from assetgen.nature.plants.trees.life import withered
from assetgen.nature.plants.trees.tree import FEWEST, Tree

# The share of cards that stay in winter, when they are painted as twigs with a few dry leaves.
_WINTER_CARDS = 0.25
# The most of each level's triangles that fruit may take.
_FRUIT_SHARE = 0.27
# For the forms whose cards are square. Boughs lie level, so most are seen at a slant.
_EDGE_FADES = {"tufts": 0.62, "boughs": 0.3}
# Its pictures are then 128 pixels high, which is where it takes over.
_IMPOSTOR_SIZE = 1024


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
    leaf_image: Texture | None = None,
    bark_image: Texture | None = None,
) -> Asset:
    """A finished tree for a season, with its materials, LODs and collider.

    `size` is the side of the leaf atlas. `brush` seeds the textures in place of the tree's `rng`.
    The images are those of `textures.leaves` and `textures.bark`.
    """
    brush, wind = brush or tree.rng, wind or Wind()
    species = load_species(tree.species)
    year = species.seasons
    cards = {"spring": year.spring_cards, "autumn": year.autumn_cards, "winter": _WINTER_CARDS}
    leafiness = tree.leafiness * cards.get(season, 1)
    bare = season == "winter" and not year.evergreen
    wind = wind.replace(
        bend_strength=wind.bend_strength * species.plant.sway, lean=wind.lean * species.plant.sway
    )
    species = withered(species, tree.health)
    atlas = leaves(brush, species, season, size, leaf_colour, image=leaf_image)
    atlas = atlas if bare or leaf_image else _sunlit(atlas)
    surface = Foliage(flip_back_faces=False, root_blend=0, translucency=0.1 if bare else 0.45)
    surface = surface.replace(edge_fade=_EDGE_FADES.get(species.foliage.form, 0))
    foliage = Material(surface, atlas, wind)
    colour, normal = bark(brush, species, size // 2, bark_colour, image=bark_image)
    trunk = Material(Plain(), colour, wind, normal)
    if season == "winter":
        trunk = replace(trunk, layers=[Snow(size=0.3, thickness=0.03, space="object")])
    skin = Material(Plain(roughness=0.5), wind=wind)

    def dressed(grown: Tree, budget: int) -> list[Part]:
        fruit = grown.fruit(season, min(int(_FRUIT_SHARE * budget), budget - FEWEST))
        wood, cards = grown.meshes(budget - (len(fruit.triangles) if fruit else 0))
        # A tall picture covers more of the trunk, so that its texels stay square.
        wood.uvs[:, 1] *= colour.pixels.shape[1] / colour.pixels.shape[0]
        worn = ((cards, foliage), (wood, trunk), (fruit, skin))
        return [Part(mesh, material) for mesh, material in worn if mesh]

    tree = replace(tree, species=species, leafiness=leafiness, shade=_shade(atlas, season))
    finest = dressed(tree, triangles)
    stored = sum(len(p.mesh.triangles) * (1 + p.material.copies_back_faces) for p in finest)
    lods = [dressed(tree, max(FEWEST, int(stored * share))) for share in LOD_SHARES]
    last = impostor(finest, size=min(max(size, MIN_SIDE), _IMPOSTOR_SIZE))
    return Asset(*finest, lods=[*lods, last], collider=tree.collider())


def _shade(atlas: Texture, season: Season) -> tuple[float, float, float]:
    """The tint of the most hidden leaves: their own hue, since their light bounced off others."""
    texels = atlas.pixels[::4, ::4].reshape(-1, 4).astype(float)
    typical = (texels[:, 3] @ texels[:, :3] + 1) / (texels[:, 3].sum() + 1)
    hue = typical / typical.max()
    depth = 0.36 if season == "winter" else 0.28
    cool = np.maximum(depth * hue**1.3 * (0.85, 0.9, 0), (0.08, 0.12, depth))
    # Blue shade would turn petals mauve and gold leaves olive, so theirs is light and warm.
    warm = mix(0.5, 0.85, smoothstep(90, 190, typical.min())) * hue**1.5 * (1, 0.72, 0.72)
    reddish, pale = smoothstep(-0.02, 0.05, hue[0] - hue[1]), smoothstep(145, 165, typical.min())
    warmth = np.maximum(reddish, pale) * (season != "winter")
    red, green, blue = mix(cool, np.maximum(warm, 0.12), warmth)
    return red, green, blue


def _sunlit(atlas: Texture) -> Texture:
    """The atlas made lighter and warmer, to suit the crown's top, since tints only darken."""
    curves = 1 - np.linspace(1, 0, 256) ** np.array([[1.65], [1.4], [1.3], [1]])
    tables = np.rint(curves * 255).astype(np.uint8)
    channels = [table.take(atlas.pixels[..., index]) for index, table in enumerate(tables)]
    return Texture(np.stack(channels, axis=-1), name=atlas.name)
