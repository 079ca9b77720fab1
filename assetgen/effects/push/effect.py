"""Push: plants that feel wind also give way to whatever moves through them."""

import math
from dataclasses import dataclass
from typing import Annotated, ClassVar

from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Controls, param

MAX_INTERACTORS = 32


class Push(Controls, frozen=True, kw_only=True):
    """What a whole level shares. The radius and power are those of the player."""

    group: ClassVar[str] = "push"

    radius: Annotated[float, param("How far from the player plants give way", 0.01, 20, "m")] = 1.0
    power: Annotated[float, param("Bend at the player's feet; 0 for no player", 0, 10)] = 1.5
    recovery: Annotated[
        float, param("Time that trodden plants take to rise; 0 for no trail", 0, 60, "s")
    ] = 5.0


@dataclass(frozen=True)
class Interactor:
    position: tuple[float, float, float]
    """The centre of its reach: for a walker, the feet."""
    radius: float = Push().radius
    power: float = Push().power
    shown: bool = True
    """Whether previews draw a capsule standing there."""

    def __post_init__(self) -> None:
        numbers = (*self.position, self.radius, self.power)
        if len(numbers) != 5 or not all(map(math.isfinite, numbers)) or self.radius <= 0:
            raise AssetgenError(
                f"An interactor needs three finite coordinates and a radius above 0, not {self}."
            )
        object.__setattr__(self, "position", tuple(map(float, self.position)))


@dataclass(frozen=True)
class Footprint:
    """Where an interactor was, and when."""

    interactor: Interactor
    time: float
    clearance: float = 0.0
    """Its height above the ground. Where footprints overlap, a low one outranks a high one."""
