"""An opaque surface that any engine's standard material draws."""

from typing import Annotated

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Traits


class Plain(Effect, frozen=True, kw_only=True):
    traits = Traits(standard=True)

    tint: Annotated[Colour, param("Multiplies the texture")] = "#ffffff"
    roughness: Annotated[float, param("0 is polished, 1 is matt", 0, 1)] = 0.9
