"""Keeps snow and sand from under a model's own roofs."""

from typing import Annotated, ClassVar, TypeAlias

from assetgen.core.parameters import param
from assetgen.effects.effect import Effect, Slot, Traits

_Place: TypeAlias = Annotated[float, param("", -1e12, 1e12)]
_Length: TypeAlias = Annotated[float, param("", 1e-9, 1e12)]


class Shelter(Effect, frozen=True, kw_only=True):
    """Lowers the surface's `exposure`. `apply` makes its map, and puts it under the covers."""

    traits = Traits(attributes=("site",))
    slots: ClassVar = {"roofs": Slot((0.0, 0.0, 0.0))}

    strength: Annotated[float, param("0 lets snow and sand through roofs", 0, 1)] = 1.0
    corner: Annotated[tuple[_Place, _Place, _Place], param("Of the model's box; apply sets it")] = (
        0.0,
        0.0,
        0.0,
    )
    size: Annotated[tuple[_Length, _Length, _Length], param("Of that box")] = (1.0, 1.0, 1.0)
    mapped: Annotated[
        tuple[_Place, _Place, _Length], param("The X and Z of the map's corner, and a texel's side")
    ] = (0.0, 0.0, 1.0)
