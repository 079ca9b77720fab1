"""The camera from which a scene is meant to be seen."""

import math

import msgspec

from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError


class Shot(Replaceable, msgspec.Struct, frozen=True):
    """Previews, the viewer and the three.js page start here, in place of framing everything."""

    eye: tuple[float, float, float]
    target: tuple[float, float, float]
    """In the middle of the picture."""
    field_of_view: float = 40.0
    """From top to bottom, in degrees."""
    sun: tuple[float, float] = (-38.0, 42.0)
    """Degrees about +Y from +Z, and above the horizon. It counts only in an asset with no light."""
    walk: tuple[float, float] | None = None
    """X and Z round which the previews' capsule walks."""

    def __post_init__(self) -> None:
        for name, length in (("eye", 3), ("target", 3), ("sun", 2), ("walk", 2)):
            if (given := getattr(self, name)) is not None:
                if len(given) != length or not all(map(math.isfinite, given)):
                    raise AssetgenError(f"A shot's {name} must be {length} numbers, not {given}.")
                msgspec.structs.force_setattr(self, name, tuple(map(float, given)))
        if not 1e-3 <= self.distance <= 1e6 or not 1 <= self.field_of_view <= 120:
            raise AssetgenError(
                "A shot needs its eye 1 mm to 1,000 km from its target, and a field_of_view "
                "from 1 to 120 degrees."
            )
        if not 5 <= self.sun[1] <= 89:
            raise AssetgenError("A shot's sun must be 5 to 89 degrees above the horizon.")
        msgspec.structs.force_setattr(self, "field_of_view", float(self.field_of_view))

    @property
    def distance(self) -> float:
        return math.dist(self.eye, self.target)
