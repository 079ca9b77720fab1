"""What sets each species apart."""

from typing import Literal, NamedTuple, TypeAlias

from assetgen.geometry.trees_foliage import Boughs, Curtains, Fronds, Tufts
from assetgen.geometry.trees_wood import Broadleaf, Conifer, Order, Palm, Trunk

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
    opacity: float = 0.3
    evergreen: bool = False


SPECIES: dict[TreeSpecies, Species] = {
    "oak": Species(
        Broadleaf(
            Trunk(height=0.62, radius=0.052, taper=0.68, wander=0.022, lean=0.05),
            (Order(1, 15, 11), Order(13, 6, 6), Order(65, 3, 2), Order(260, 3, 1)),
            fork=0.36, middle=0.52, radii=(0.39, 0.32), lowest=-0.2, clump=0.125, arch=0.3,
        ),
        Tufts(size=0.135),
        height=8, crest=0.07, wood_share=0.33, flare=1.1,
    ),
    "birch": Species(
        Broadleaf(
            Trunk(height=0.88, radius=0.019, taper=0.85, wander=0.016, lean=0.06),
            (Order(1, 10, 14), Order(19, 4, 4), Order(57, 3, 2), Order(228, 3, 1)),
            fork=0.26, middle=0.63, radii=(0.15, 0.3), lowest=-0.85, clump=0.066, arch=0.45,
            limb_thickness=0.45, narrowing=0.3,
        ),
        Tufts(size=0.078, droop=0.9),
        height=10, crest=0.02, wood_share=0.28, flare=0.7, opacity=0.24,
    ),
    "pine": Species(
        Conifer(
            Trunk(height=0.96, radius=0.025, taper=0.92, wander=0.005, lean=0.02),
            (Order(1, 10, 12), Order(63, 3, 3)),
        ),
        Boughs(size=0.115),
        height=11, crest=0.06, wood_share=0.16, flare=0.9, evergreen=True,
    ),
    "palm": Species(
        Palm(
            Trunk(height=0.8, radius=0.027, taper=0.38, wander=0.02, lean=0.22),
            (Order(1, 8, 16), Order(5, 5, 4)),
        ),
        Fronds(length=0.42),
        height=8, crest=0.24, wood_share=0.24, flare=0.6, opacity=0.2, evergreen=True,
    ),
    "willow": Species(
        Broadleaf(
            Trunk(height=0.6, radius=0.058, taper=0.66, wander=0.035, lean=0.09),
            (Order(1, 15, 11), Order(11, 5, 6), Order(44, 3, 2), Order(132, 3, 1)),
            fork=0.36, middle=0.58, radii=(0.39, 0.34), lowest=0.0, clump=0.1, arch=1,
        ),
        Curtains(length=0.5, width=0.11),
        height=9, crest=0.01, wood_share=0.22, flare=1.1, opacity=0.22,
    ),
    "bush": Species(
        Broadleaf(
            Trunk(height=0.3, radius=0.03, taper=0.5, wander=0.01, lean=0.04),
            (Order(1, 5, 4), Order(9, 4, 3), Order(36, 3, 1), Order(108, 3, 1)),
            fork=0.08, middle=0.27, radii=(0.46, 0.43), lowest=-0.05, clump=0.19, arch=0.3,
        ),
        Tufts(size=0.25),
        height=1.3, crest=0.16, wood_share=0.16, flare=0.5,
    ),
}  # fmt: skip
