"""Snow, as a layer over any surface, or as the surface of a cap that gives it thickness."""

from typing import Annotated, Self

from assetgen.core.parameters import Colour, param
from assetgen.effects.cover.controls import (
    Amount,
    Direction,
    Patchiness,
    PatchSize,
    Softness,
    Space,
)
from assetgen.effects.effect import Effect, Traits


class Snow(Effect, frozen=True, kw_only=True):
    """Snow. Put it among a material's layers."""

    traits = Traits(cut_out="cap", reach="thickness")

    amount: Amount = 0.5
    direction: Direction = (0.0, 1.0, 0.0)
    size: PatchSize = 0.8
    patchiness: Patchiness = 0.5
    softness: Softness = 0.08
    colour: Annotated[Colour, param("Colour of the snow")] = "#dde4ef"
    thickness: Annotated[float, param("Of its edge, and of its caps", 0, 2, "m")] = 0.18
    cap: Annotated[bool, param("On only for the meshes that apply heaps on a model")] = False
    faceted: Annotated[bool, param("Has no pattern, so flat faces are white or bare")] = False
    space: Space = "world"

    @classmethod
    def on_leaves(cls) -> Self:
        """Small, loose patches that stay in place on a plant as it sways."""
        return cls(size=0.12, patchiness=3.0, thickness=0.01, space="object")


def is_cap(surface: Effect) -> bool:
    """Whether a material's surface is that of snow heaped on another mesh."""
    return isinstance(surface, Snow) and surface.cap
