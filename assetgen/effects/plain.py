"""An opaque surface that any engine's standard material draws, so it has no shader of its own."""

from typing import Annotated, ClassVar

from assetgen.core.parameters import Colour, param
from assetgen.effects.surface import SurfaceControls


class Plain(SurfaceControls, frozen=True, kw_only=True):
    group: ClassVar[str] = "plain"

    tint: Annotated[Colour, param("Multiplies the texture")] = "#ffffff"
    roughness: Annotated[float, param("0 is polished, 1 is matt", 0, 1)] = 0.9
