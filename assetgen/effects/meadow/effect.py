"""Grass that is not stored: the vertex stage stands each blade on a map, round the camera."""

from typing import Annotated, ClassVar, TypeAlias

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Slot, Traits

_Metres: TypeAlias = Annotated[float, param("", -1e7, 1e7)]

# meadow.glsl repeats these, and explains them.
PATCH_CELLS, NEAR_CELLS, WINDOW_CELLS, MOST_LATTICES = 16, 64, 96, 5


class Meadow(Effect, frozen=True, kw_only=True):
    """Only for the scatters that a planting layer with `stored = false` makes."""

    traits = Traits(
        lighting="leaf",
        two_sided=True,
        casts_shadows="near",
        before_wind=True,
        places_blades=True,
        stands_in="stand_in",
        attributes=("weight", "stem", "curl", "custom"),
    )
    slots: ClassVar = {
        "land": Slot((0.0, 0.0, 0.0)),
        "soil": Slot((0.06, 0.08, 0.02), colour=True),
        "drifts": Slot((0.5, 0.5, 0.5)),
    }

    height: Annotated[float, param("Length of a typical blade", 1e-9, 1e9, "m")] = 0.36
    width: Annotated[float, param("Its width", 1e-9, 1e9, "m")] = 0.03
    curl: Annotated[float, param("Its bend, in quarter turns", 0, 1)] = 0.28
    scale_variation: Annotated[float, param("How far sizes differ", 0, 1)] = 0.35
    tilt: Annotated[float, param("The furthest that a blade leans", 0, 90, "degrees")] = 5.0
    tint: Annotated[Colour, param("Multiplies the texture")] = "#ffffff"
    tint_variation: Annotated[float, param("How far blades differ in colour", 0, 1)] = 0.35
    clumping: Annotated[float, param("Size, lean and tint shared within a clump", 0, 1)] = 0.7
    clump_size: Annotated[float, param("Width of a clump", 1e-6, 1e6, "m")] = 0.7
    translucency: Annotated[float, param("Share of sunlight that passes through", 0, 1)] = 0.55
    sheen: Annotated[float, param("How far gusts lighten the grass", 0, 1)] = 0.5
    faceted: Annotated[bool, param("Each blade is one flat colour")] = False
    covered: Annotated[bool, param("The ground wears snow or sand, which buries it")] = False
    cover_amount: Annotated[float, param("That cover's own amount", 0, 1)] = 0.0
    cover_colour: Annotated[Colour, param("Its colour")] = "#dde4ef"
    near: Annotated[bool, param("Baked: these are the curved blades by the camera")] = False
    stand_in: Annotated[bool, param("Baked: these are the tufts for plain viewers")] = False
    spacing: Annotated[float, param("Baked: a cell of the finest lattice", 1e-6, 1e6, "m")] = 0.1
    lattices: Annotated[int, param("Baked: how many there are", 1, MOST_LATTICES)] = MOST_LATTICES
    pinned: Annotated[bool, param("Baked: the last covers the whole of the maps")] = False
    box: Annotated[
        tuple[_Metres, _Metres, _Metres, _Metres],
        param("Baked: least X and Z, width and depth of the maps", unit="m"),
    ] = (0.0, 0.0, 1.0, 1.0)
    rise: Annotated[float, param("Baked: from the lowest root to the highest", 0, 1e7, "m")] = 0.0

    def reach(self) -> tuple[float, float, float]:
        if self.stand_in:
            return 0.0, 0.0, 0.0
        # A blade may go anywhere on the maps, and far ones are drawn long.
        spare = 12 * max(self.height, self.width)
        return self.box[2] + spare, self.rise + spare, self.box[3] + spare
