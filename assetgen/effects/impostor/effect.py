"""One quad that faces the viewer, and shows the pictures of a plant taken nearest that side."""

import math
from typing import Annotated, ClassVar, TypeAlias

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Slot, Traits

_Metres: TypeAlias = Annotated[float, param("", -1e7, 1e7)]
_Length: TypeAlias = Annotated[float, param("", 1e-9, 1e7)]

VIEWS = 7
"""Along each side of the atlas. impostor.glsl repeats it."""
LIMB = 0.1
"""The quad's `limb` is this many radii along X, which tells how the mesh was moved since."""


class Impostor(Effect, frozen=True, kw_only=True):
    """Only for the part that `impostor` makes, which measures all but the tint."""

    traits = Traits(
        lighting="leaf",
        cut_out=True,
        two_sided=True,
        casts_shadows="cast_shadows",
        before_wind=True,
        attributes=("limb", "rise"),
    )
    slots: ClassVar = {
        "normals": Slot((0.5, 1.0, 0.5)),
        "sunlight": Slot((0.5, 0.5, 0.5)),
        "depth": Slot((0.5, 0.5, 0.5)),
    }

    tint: Annotated[Colour, param("Multiplies the pictures")] = "#ffffff"
    alpha_clip: Annotated[float, param("Alpha below this is cut away", 0.01, 0.99)] = 0.5
    translucency: Annotated[float, param("Share of sunlight that leaves let through", 0, 1)] = 0.55
    cast_shadows: Annotated[bool, param("Whether it casts shadows")] = True
    trunk: Annotated[bool, param("Whether it sways as a trunk does, or as a strand")] = True
    centre: Annotated[
        tuple[_Metres, _Metres, _Metres], param("The middle of every picture", unit="m")
    ] = (0.0, 0.5, 0.0)
    extent: Annotated[
        tuple[_Length, _Length], param("The plant's radius, and half its height", unit="m")
    ] = (0.5, 0.5)
    squareness: Annotated[
        float, param("0 if an ellipsoid of that extent holds the plant, 1 for a cylinder", 0, 1)
    ] = 0.0
    cell: Annotated[
        tuple[_Length, _Length], param("The width and height that a picture spans", unit="m")
    ] = (1.0, 1.0)

    def reach(self) -> tuple[float, float, float]:
        # At rest the quad is upright and faces +Z.
        radius, half_height = self.extent
        corner = math.hypot(radius, self.cell[1] / 2)
        return corner - radius, max(self.cell[1] / 2 - half_height, 0), corner
