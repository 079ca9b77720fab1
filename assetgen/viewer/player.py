"""The capsule that the keys walk, and the trail that it leaves."""

from dataclasses import dataclass, field

import numpy as np

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.effects.push.effect import Footprint, Interactor, Push
from assetgen.preview.walker import ground_height
from assetgen.renderer import framing
from assetgen.renderer.layout import Layout

_SPEED = 1.6
_FOOTPRINTS_A_SECOND = 15


@dataclass
class Player:
    at: tuple[float, float, float] | None = None
    """None while it is out of the picture."""
    trail: list[Footprint] = field(default_factory=list)

    def toggle(self, layout: Layout) -> None:
        self.at = None if self.at else _grounded(layout, _centre(layout))

    def walk(
        self, layout: Layout, azimuth: float, right: float, ahead: float, seconds: float
    ) -> None:
        """Moves the capsule in a direction relative to a camera at `azimuth`."""
        heading = framing.direction(azimuth + np.degrees(np.arctan2(right, -ahead)), 0)
        self.at = _grounded(layout, heading * _SPEED * seconds + (self.at or _centre(layout)))

    def interactors(self, push: Push) -> tuple[Interactor, ...]:
        return (Interactor(self.at, push.radius, push.power),) if self.at else ()

    def tread(self, push: Push, time: float) -> None:
        """Adds a footprint, and drops those that have faded or are later than `time`."""
        self.trail = [each for each in self.trail if 0 <= time - each.time < push.recovery]
        if not self.trail or time - self.trail[-1].time >= 1 / _FOOTPRINTS_A_SECOND:
            self.trail += [Footprint(each, time) for each in self.interactors(push)]


def _centre(layout: Layout) -> Array:
    return box(layout.subject).mean(axis=0)


def _grounded(layout: Layout, place: Array) -> tuple[float, float, float]:
    x, _, z = place.tolist()
    return x, ground_height(layout, x, z), z
