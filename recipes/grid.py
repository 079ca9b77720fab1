from math import ceil
from typing import Annotated, Literal

from assetgen import Asset, Colour, Grid, Material, Part, geometry, param, recipe

Piece = Literal["all", "floor", "wall", "ramp", "stairs", "cube", "cylinder"]


@recipe
def grid(
    piece: Annotated[Piece, param("One piece alone, at the origin, or the whole kit")] = "all",
    length: Annotated[float, param("Length of the floor and wall", 0.1, 1000, "m")] = 12,
    depth: Annotated[float, param("Depth of the floor", 0.1, 1000, "m")] = 8,
    height: Annotated[float, param("Height of the wall and cylinder", 0.1, 100, "m")] = 3,
    thickness: Annotated[float, param("Thickness of the floor and wall", 0.01, 10, "m")] = 0.25,
    width: Annotated[float, param("Width of the ramp and stairs", 0.1, 100, "m")] = 2,
    rise: Annotated[float, param("Height of the ramp and stairs", 0.1, 100, "m")] = 2,
    run: Annotated[float, param("Length of the ramp and stairs", 0.1, 100, "m")] = 4,
    steps: Annotated[int, param("Steps in the stairs", 1, 200)] = 8,
    cube: Annotated[float, param("Side of the cube", 0.1, 100, "m")] = 2,
    diameter: Annotated[float, param("Diameter of the cylinder", 0.1, 100, "m")] = 2,
    sides: Annotated[int, param("Sides of the cylinder", 3, 256)] = 48,
    colour: Annotated[Colour, param("Colour of the floor and wall")] = "#6b7380",
    accent: Annotated[Colour, param("Colour of the other pieces")] = "#e8862e",
) -> Asset:
    """A block-out kit in exact metres, wearing the grid."""
    room, prop = (
        Material(
            Grid(
                space="object",
                cell_size=(0.5, 0.5, 0.5),
                thickness=0.012,
                line_colour="#ffffff38",
                major_every=2,
                major_thickness=0.024,
                major_colour="#ffffffb0",
                background_colour=background,
                shading=0.75,
            ),
            name=name,
        )
        for name, background in (("room", colour), ("prop", accent))
    )
    # On whole metres, so that lines run on from one piece to the next.
    back, radius = ceil(thickness), ceil(diameter / 2)
    ramp_x = 3 + max(2 * radius, ceil(cube))
    stairs_x = ramp_x + ceil(width) + 2
    kit = {
        "floor": (geometry.slab(length, thickness, depth), room, (0, 0, 0)),
        "wall": (geometry.box(length, height, thickness), room, (0, 0, 0)),
        "ramp": (geometry.ramp(width, rise, run), prop, (ramp_x, 0, back + 1)),
        "stairs": (geometry.stairs(width, rise, run, steps), prop, (stairs_x, 0, back + 1)),
        "cube": (geometry.box(cube, cube, cube), prop, (1, 0, back + 2 * radius + 2)),
        "cylinder": (
            geometry.cylinder(diameter, height, sides),
            prop,
            (1 + radius, 0, back + radius),
        ),
    }
    parts = [Part(mesh, material, name, at) for name, (mesh, material, at) in kit.items()]
    if piece != "all":
        parts = [Part(*kit[piece][:2], piece)]
    return Asset(*parts, collider=geometry.collider_of(*parts))
