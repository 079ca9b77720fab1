"""The surface of grass and leaves: cut out, drawn from both sides, lit through."""

from typing import Annotated, ClassVar

from assetgen.core.parameters import Colour, param
from assetgen.effects.surface import SurfaceControls


class Foliage(SurfaceControls, frozen=True, kw_only=True):
    group: ClassVar[str] = "foliage"

    tint: Annotated[Colour, param("Multiplies the texture")] = "#ffffff"
    alpha_clip: Annotated[float, param("Alpha below this is cut away", 0.01, 0.99)] = 0.5
    flip_back_faces: Annotated[
        bool, param("On for true normals, off for normals that point up or outward")
    ] = True
    root_colour: Annotated[Colour, param("Colour of the ground that roots blend into")] = "#45522a"
    root_blend: Annotated[float, param("Wind weight at which that blend ends", 0, 1)] = 0.15
    translucency: Annotated[float, param("Share of sunlight that passes through", 0, 1)] = 0.55
    cast_shadows: Annotated[bool, param("Whether it casts shadows")] = True

    @property
    def blocks_sun(self) -> bool:
        return self.cast_shadows
