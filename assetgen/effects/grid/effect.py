"""Unlit lines at exact distances, for blocking out levels."""

from typing import Annotated, Literal, TypeAlias

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Traits

_Cell: TypeAlias = Annotated[float, param("", 0.001, 1000)]


class Grid(Effect, frozen=True, kw_only=True):
    traits = Traits(
        lighting="unlit",
        blend="transparent",
        two_sided="transparent",
        casts_shadows="not transparent",
    )

    space: Annotated[Literal["world", "object"], param("What the lines are fixed to")] = "world"
    cell_size: Annotated[
        tuple[_Cell, _Cell, _Cell], param("Distance between lines along X, Y and Z", unit="m")
    ] = (1.0, 1.0, 1.0)
    thickness: Annotated[float, param("Width of a line", 0, 100, "m")] = 0.02
    line_colour: Annotated[Colour, param("Colour of the lines; alpha fades them")] = "#e6e6e6"
    background_colour: Annotated[Colour, param("Colour between the lines")] = "#5c6168"
    transparent: Annotated[bool, param("Leave only the lines")] = False
    major_every: Annotated[int, param("Cells between major lines; 0 for none", 0, 20)] = 0
    major_thickness: Annotated[float, param("Width of major lines and axes", 0, 100, "m")] = 0.04
    major_colour: Annotated[Colour, param("Colour of major lines")] = "#ffffff"
    axes: Annotated[bool, param("Colour the lines through the origin")] = False
    x_colour: Annotated[Colour, param("Colour of the X axis")] = "#e5484d"
    y_colour: Annotated[Colour, param("Colour of the Y axis")] = "#62c73c"
    z_colour: Annotated[Colour, param("Colour of the Z axis")] = "#3b82f6"
    shading: Annotated[float, param("Darkens sides by a fixed amount, to show form", 0, 1)] = 0.0
