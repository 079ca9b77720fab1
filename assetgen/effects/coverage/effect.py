"""Moss, snow or sand on whichever side of a surface faces a direction."""

from typing import Annotated, ClassVar, TypeAlias

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Slot, Traits

_Component: TypeAlias = Annotated[float, param("", -10, 10)]
_Repeats: TypeAlias = Annotated[float, param("", 0.001, 1000)]
_Tiling: TypeAlias = tuple[_Repeats, _Repeats]
_Offset: TypeAlias = tuple[_Component, _Component]


class Coverage(Effect, frozen=True, kw_only=True):
    traits = Traits(modes=("coverage",))
    slots: ClassVar = {
        "overlay": Slot(colour=True),
        "overlay_normal": Slot((0.5, 0.5, 1.0)),
        "mask": Slot((0.5, 0.5, 0.5)),
    }

    direction: Annotated[
        tuple[_Component, _Component, _Component],
        param("The covered side, in the world; longer covers harder"),
    ] = (0.0, 1.0, 0.0)
    intensity: Annotated[float, param("How far round the cover reaches", 0, 1)] = 1.0
    softness: Annotated[float, param("Width of the cover's edge", 0, 1)] = 0.1
    break_up: Annotated[float, param("How far mask and normal map move the edge", 0, 1)] = 0.5
    seasonal: Annotated[bool, param("It is snow, so `weather.cover` spreads and clears it")] = False
    main_tint: Annotated[Colour, param("Multiplies the main texture")] = "#ffffff"
    main_tiling: Annotated[_Tiling, param("Repeats per UV, or per metre if triplanar")] = (1.0, 1.0)
    main_offset: Annotated[_Offset, param("Slides the main texture, in tiles")] = (0.0, 0.0)
    overlay_tint: Annotated[Colour, param("Multiplies the overlay")] = "#ffffff"
    overlay_tiling: Annotated[_Tiling, param("Repeats of the overlay")] = (1.0, 1.0)
    overlay_offset: Annotated[_Offset, param("Slides the overlay, in tiles")] = (0.0, 0.0)
    mask_tiling: Annotated[_Tiling, param("Repeats of the mask")] = (1.0, 1.0)
    triplanar: Annotated[bool, param("Project textures even on a mesh that has UVs")] = False
    roughness: Annotated[float, param("0 is polished, 1 is matt", 0, 1)] = 0.9
    bake_size: Annotated[int, param("Side of the bake for plain viewers", 16, 8192, "px")] = 1024
