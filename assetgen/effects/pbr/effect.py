"""What a glTF material has beyond its colour, normal map and roughness factor."""

from typing import Annotated, ClassVar, TypeAlias

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Slot, Traits

_Number: TypeAlias = Annotated[float, param("", -1e6, 1e6)]
_Placing: TypeAlias = Annotated[
    tuple[_Number, _Number, _Number, _Number], param("That map's UV scale, and then its offset")
]


class Pbr(Effect, frozen=True, kw_only=True):
    """Metal, glow and occlusion, with maps as glTF lays them out. It goes under other layers."""

    traits = Traits(standard=True, two_sided="two_sided", cut_out="cut_out")
    slots: ClassVar = {
        "metallic_roughness": Slot(),
        "emissive": Slot(colour=True),
        "occlusion": Slot(),
    }

    metallic: Annotated[float, param("1 is bare metal; multiplies its map's blue", 0, 1)] = 0.0
    glow: Annotated[Colour, param("Multiplies the emissive map")] = "#000000"
    glow_strength: Annotated[float, param("Multiplies the glow", 0, 1e6)] = 1.0
    occlusion_strength: Annotated[float, param("0 ignores the occlusion map", 0, 1)] = 1.0
    metallic_roughness_uv: _Placing = (1.0, 1.0, 0.0, 0.0)
    emissive_uv: _Placing = (1.0, 1.0, 0.0, 0.0)
    occlusion_uv: _Placing = (1.0, 1.0, 0.0, 0.0)
    two_sided: Annotated[bool, param("Draws back faces too")] = False
    cut_out: Annotated[bool, param("The texture's alpha cuts holes")] = False
    alpha_clip: Annotated[float, param("Alpha below this is cut away", 0.01, 0.99)] = 0.5
