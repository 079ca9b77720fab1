"""Ground of six tiling layers, laid by slope, by height and by a mask."""

from typing import Annotated, ClassVar, TypeAlias

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Slot, Traits

_Side: TypeAlias = Annotated[float, param("", 0.05, 500)]
_Metres: TypeAlias = Annotated[float, param("", -1e6, 1e6)]

LAYERS = ("base", "shore", "blue", "green", "red", "cliff")
"""From the lowest up. A layer's alpha is its height, so that seven samplers are enough."""


class Ground(Effect, frozen=True, kw_only=True):
    """The layers lie in world space. `textures.ground_material` makes their images."""

    traits = Traits(modes=("cliff",))
    slots: ClassVar = {
        **{layer: Slot((0.2, 0.2, 0.2), colour=True) for layer in LAYERS},
        "splat": Slot((0.0, 0.0, 0.0)),
    }

    tint: Annotated[Colour, param("Multiplies the base layer")] = "#ffffff"
    base_size: Annotated[float, param("Side of one tile of the base", 0.05, 500, "m")] = 2.0
    cliff_size: Annotated[float, param("Side of one tile of the cliff", 0.05, 500, "m")] = 2.6
    shore_size: Annotated[float, param("Side of one tile of the shore", 0.05, 500, "m")] = 1.4
    splat_sizes: Annotated[
        tuple[_Side, _Side, _Side], param("Those of the red, green and blue layers", unit="m")
    ] = (1.5, 1.2, 1.8)
    cliff_slope: Annotated[float, param("Slope from which cliff shows", 0.1, 90, "degrees")] = 38.0
    shore_height: Annotated[float, param("The shore layer lies below this", -1e6, 1e6, "m")] = -1e6
    shore_fade: Annotated[float, param("Height over which it ends", 0.001, 1000, "m")] = 0.3
    softness: Annotated[float, param("Low lets stones and blades cut the edges", 0.01, 1)] = 0.08
    break_up: Annotated[float, param("How ragged the layers' edges are", 0, 1)] = 0.5
    variation: Annotated[float, param("Broad patches of dry and lush colour", 0, 2)] = 1.0
    bumpiness: Annotated[float, param("Strength of the layers' relief", 0, 3)] = 1.0
    roughness: Annotated[float, param("0 is polished, 1 is matt", 0, 1)] = 0.95
    splat_box: Annotated[
        tuple[_Metres, _Metres, _Metres, _Metres],
        param("Least X and Z, width and depth of the splat map; zeros lay it by UV", unit="m"),
    ] = (0.0, 0.0, 0.0, 0.0)
    foot: Annotated[
        float, param("Above 0, it covers only this much of a model's foot", 0, 100, "m")
    ] = 0.0
