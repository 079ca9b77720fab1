"""What sets each species apart."""

from typing import Literal, NamedTuple, TypeAlias

from assetgen.nature.plants.trees.foliage import Boughs, Curtains, Fronds, Tufts
from assetgen.nature.plants.trees.wood import Broadleaf, Conifer, Order, Palm, Trunk

TreeSpecies: TypeAlias = Literal["oak", "birch", "pine", "palm", "willow", "bush"]


class Species(NamedTuple):
    wood: Broadleaf | Conifer | Palm
    foliage: Tufts | Boughs | Fronds | Curtains
    height: float
    """In metres."""
    crest: float
    """How far the leaves stand above the wood, over the tree's height."""
    wood_share: float
    """Of the triangles, in summer."""
    flare: float
    """How much wider the roots make the trunk."""
    leaf_area: float
    """That casts shade, on a tree one unit tall."""
    evergreen: bool = False


SPECIES: dict[TreeSpecies, Species] = {
    "oak": Species(
        Broadleaf(
            Trunk(height=0.62, radius=0.052, taper=0.68, wander=0.022, lean=0.05),
            (Order(1, 15, 11), Order(16, 6, 6), Order(64, 3, 2), Order(256, 3, 1)),
            fork=0.36, middle=0.52, radii=(0.38, 0.32), lowest=-0.15, clump=0.11, arch=0.3,
        ),
        Tufts(size=0.116, cards=1300),
        height=8, crest=0.07, wood_share=0.33, flare=1.0, leaf_area=5.5,
    ),
    "birch": Species(
        Broadleaf(
            Trunk(height=0.88, radius=0.019, taper=0.85, wander=0.016, lean=0.06),
            (Order(1, 10, 14), Order(19, 4, 4), Order(57, 3, 2), Order(228, 3, 1)),
            fork=0.26, middle=0.63, radii=(0.15, 0.3), lowest=-0.85, clump=0.066, arch=0.45,
            limb_thickness=0.45, narrowing=0.3,
        ),
        Tufts(size=0.07, cards=1450, droop=0.9),
        height=10, crest=0.02, wood_share=0.28, flare=0.7, leaf_area=1.2,
    ),
    "pine": Species(
        Conifer(
            Trunk(height=0.96, radius=0.025, taper=0.92, wander=0.005, lean=0.02),
            (Order(1, 10, 12), Order(77, 3, 3)),
        ),
        Boughs(size=0.118),
        height=11, crest=0.06, wood_share=0.16, flare=0.9, leaf_area=2.3, evergreen=True,
    ),
    "palm": Species(
        Palm(
            Trunk(height=0.8, radius=0.027, taper=0.38, wander=0.02, lean=0.26, upright=0.08),
            (Order(1, 8, 16), Order(5, 5, 4)),
        ),
        Fronds(length=0.47),
        height=8, crest=0.27, wood_share=0.24, flare=0.6, leaf_area=0.55, evergreen=True,
    ),
    "willow": Species(
        Broadleaf(
            Trunk(height=0.6, radius=0.054, taper=0.66, wander=0.028, lean=0.09),
            (Order(1, 15, 11), Order(16, 5, 6), Order(48, 3, 2), Order(144, 3, 1)),
            fork=0.36, middle=0.55, radii=(0.4, 0.37), lowest=0.05, clump=0.082, arch=1,
        ),
        Curtains(length=0.5, width=0.115),
        height=9, crest=0.005, wood_share=0.19, flare=0.9, leaf_area=3.3,
    ),
    "bush": Species(
        Broadleaf(
            Trunk(height=0.18, radius=0.03, taper=0.5, wander=0.01, lean=0.04),
            (Order(1, 5, 4), Order(11, 4, 3), Order(33, 3, 1), Order(99, 3, 1)),
            fork=0.08, middle=0.17, radii=(0.54, 0.5), lowest=-0.02, clump=0.17, arch=0.3,
        ),
        Tufts(size=0.27, cards=520),
        height=1.3, crest=0.16, wood_share=0.16, flare=0.5, leaf_area=14,
    ),
}  # fmt: skip
