"""The surface of grass and leaves: cut out, drawn from both sides, lit through."""

from typing import Annotated

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Traits


class Foliage(Effect, frozen=True, kw_only=True):
    traits = Traits(
        lighting="leaf",
        texture_cuts_out=True,
        two_sided=True,
        flips_back_normals="flip_back_faces",
        casts_shadows="cast_shadows",
    )

    tint: Annotated[Colour, param("Multiplies the texture")] = "#ffffff"
    alpha_clip: Annotated[float, param("Alpha below this is cut away", 0.01, 0.99)] = 0.5
    flip_back_faces: Annotated[
        bool, param("On for true normals, off for normals that point up or outward")
    ] = True
    root_colour: Annotated[Colour, param("Colour of the ground that roots blend into")] = "#45522a"
    root_blend: Annotated[float, param("Wind weight at which that blend ends", 0, 1)] = 0.15
    translucency: Annotated[float, param("Share of sunlight that passes through", 0, 1)] = 0.55
    edge_fade: Annotated[float, param("Fades square cards as they turn edge-on", 0, 1)] = 0.0
    cast_shadows: Annotated[bool, param("Whether it casts shadows")] = True
