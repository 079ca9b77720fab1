"""Blown sand, as a layer over any surface."""

from typing import Annotated

from assetgen.core.parameters import Colour, param
from assetgen.effects.cover.controls import (
    Amount,
    Direction,
    Patchiness,
    PatchSize,
    Softness,
    Space,
)
from assetgen.effects.effect import Effect


class Sand(Effect, frozen=True, kw_only=True):
    """Drifts of sand, which thin out to dust. Put it among a material's layers."""

    amount: Amount = 0.44
    direction: Direction = (0.0, 1.0, 0.0)
    size: PatchSize = 1.2
    patchiness: Patchiness = 0.9
    softness: Softness = 0.35
    colour: Annotated[Colour, param("Colour of the sand")] = "#bfa477"
    relief: Annotated[float, param("Steepness of the ripples", 0, 3)] = 1.0
    space: Space = "world"
