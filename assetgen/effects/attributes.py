"""The attributes that a vertex may have, and the channels that carry them into every engine."""

from dataclasses import dataclass
from typing import Literal

CHANNELS = 12
"""Six UV sets from the windmap's on, U then V. Attributes that share one never meet in a mesh."""


@dataclass(frozen=True)
class Attribute:
    help: str
    channels: tuple[int, ...]
    """One for each component."""
    rule: Literal["fixed", "vector", "heading", "height"] = "fixed"
    """How a transform changes it: not at all, as a vector, as an XZ bend, or as a length on Y."""
    default: float = 0.0

    @property
    def glsl_type(self) -> str:
        return f"vec{len(self.channels)}" if len(self.channels) > 1 else "float"


ATTRIBUTES = {
    "weight": Attribute("The windmap: 0 at the anchor, about 0.9 at a free tip", (0,)),
    "stem": Attribute("From the vertex's anchor to the vertex", (2, 4, 3), "vector"),
    "hanging": Attribute("1 where the strand hangs, 0 where it stands", (5,)),
    "curl": Attribute("The strand's XZ bend at rest, in quarter turns", (6, 7), "heading"),
    "limb": Attribute("From the base of the branch to the anchor", (8, 10, 9), "vector"),
    "rise": Attribute("The height of that base on the trunk", (11,), "height"),
    "across": Attribute("From a blade's spine to the vertex", (8, 10, 9), "vector"),
    "flow": Attribute("The XZ velocity of water, in metres a second", (2, 3), "heading"),
    "custom": Attribute("Two numbers for an effect of your own", (10, 11)),
}
