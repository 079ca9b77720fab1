"""The attributes that a vertex may have, and the channels that carry them into every engine."""

from dataclasses import dataclass
from typing import Literal

CHANNELS = 12
"""Six UV sets from the windmap's on, U then V. Attributes that share one never meet in a mesh."""


@dataclass(frozen=True)
class Attribute:
    help: str
    channels: tuple[int, ...]
    """One for each component. Channel 1 is taken: it holds 1 less the weight."""
    rule: Literal["fixed", "vector", "heading", "height"] = "fixed"
    """How a transform changes it: not at all, as a vector, as an XZ bend, or as a length on Y."""
    default: float | None = 0.0
    """For vertices that lack it. Without one, a merge keeps it only if every mesh has it."""
    optional: bool = False
    """Having it changes how a mesh is drawn, so an effect that reads it does not add it."""
    yields_to: str = ""
    """It has no meaning beside that attribute, so a mesh with both drops it."""

    @property
    def glsl_type(self) -> str:
        return f"vec{len(self.channels)}" if len(self.channels) > 1 else "float"


ATTRIBUTES = {
    "weight": Attribute("The windmap: 0 at the anchor, about 0.9 at a free tip", (0,)),
    "stem": Attribute("From the vertex's anchor to the vertex", (2, 4, 3), "vector"),
    "hanging": Attribute("1 where the strand hangs, 0 where it stands", (5,)),
    "curl": Attribute(
        "The strand's XZ bend at rest, in quarter turns", (6, 7), "heading", yields_to="limb"
    ),
    "limb": Attribute(
        "From the base of the branch to the anchor", (6, 8, 7), "vector", optional=True
    ),
    "rise": Attribute("The height of that base on the trunk", (9,), "height", optional=True),
    "across": Attribute(
        "From a blade's spine to the vertex",
        (8, 10, 9),
        "vector",
        default=None,
        optional=True,
        yields_to="limb",
    ),
    "flow": Attribute("The XZ velocity of water, in metres a second", (2, 3), "heading"),
    "site": Attribute("Its place in the model's map of roofs, packed", (10, 11), optional=True),
    "custom": Attribute("Two numbers for an effect of your own", (10, 11)),
}
MESH_ATTRIBUTES = ATTRIBUTES | {"tint": Attribute("Factors on linear RGB", (), default=1.0)}
"""With the one that travels as a vertex colour, and so has three components and no channels."""
