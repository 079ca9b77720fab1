"""Cushions of moss, as a layer over any surface."""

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


class Moss(Effect, frozen=True, kw_only=True):
    """Cushions of moss. Put it among a material's layers."""

    amount: Amount = 0.45
    direction: Direction = (0.0, 1.0, 0.0)
    size: PatchSize = 0.8
    patchiness: Patchiness = 1.5
    softness: Softness = 0.3
    colour: Annotated[Colour, param("Between the cushions, and at the edge")] = "#283a17"
    tip_colour: Annotated[Colour, param("On top of the cushions")] = "#6f8530"
    relief: Annotated[float, param("Steepness of the cushions", 0, 3)] = 1.0
    space: Space = "world"
