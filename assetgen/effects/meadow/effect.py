"""Grass that is not stored: the vertex stage stands each blade on a map, round the camera."""

from typing import Annotated, ClassVar, TypeAlias

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Slot, Traits

_Metres: TypeAlias = Annotated[float, param("", -1e7, 1e7)]

# meadow.glsl repeats these, and explains them.
PATCH_CELLS, WINDOW_PATCHES, LATTICES, FIRST_TINT = 16, 16, 5, 120


class Meadow(Effect, frozen=True, kw_only=True):
    """Only for the scatter that a planting layer with `stored = false` makes."""

    traits = Traits(
        lighting="leaf",
        two_sided=True,
        casts_shadows=False,
        before_wind=True,
        attributes=("weight", "stem", "curl", "custom"),
    )
    slots: ClassVar = {"land": Slot((0.0, 0.0, 0.0)), "soil": Slot((0.06, 0.08, 0.02), colour=True)}

    density: Annotated[float, param("Blades near the camera", 1e-6, 100_000, "per m2")] = 100.0
    scale: Annotated[float, param("Typical size, over the blade's own", 1e-6, 1e6)] = 1.0
    scale_variation: Annotated[float, param("How far sizes differ from that", 0, 1)] = 0.35
    tilt: Annotated[float, param("The furthest that a blade leans", 0, 90, "degrees")] = 5.0
    tint: Annotated[Colour, param("Multiplies the texture")] = "#ffffff"
    tint_variation: Annotated[float, param("How far blades differ in colour", 0, 1)] = 0.35
    clumping: Annotated[float, param("Size, lean and tint shared within a clump", 0, 1)] = 0.7
    clump_size: Annotated[float, param("Width of a clump", 1e-6, 1e6, "m")] = 0.7
    translucency: Annotated[float, param("Share of sunlight that passes through", 0, 1)] = 0.55
    box: Annotated[
        tuple[_Metres, _Metres, _Metres, _Metres],
        param("Least X and Z, width and depth of the maps", unit="m"),
    ] = (0.0, 0.0, 1.0, 1.0)
    rise: Annotated[float, param("From the lowest root to the highest", 0, 1e7, "m")] = 0.0

    def reach(self) -> tuple[float, float, float]:
        # A blade may go anywhere on the maps, and far ones are several metres wide at most.
        spare = 4 * max(self.scale, 1)
        return self.box[2] + spare, self.rise + spare, self.box[3] + spare
