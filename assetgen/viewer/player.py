"""The player that the keys walk, seen as a capsule or looked out of, and its trail."""

from dataclasses import dataclass, field

import numpy as np

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.effects.push.effect import Footprint, Interactor, Push
from assetgen.engines.walking import WALKER
from assetgen.renderer import framing
from assetgen.viewer.orbit import Orbit
from assetgen.viewer.sources import Built

_SPEED, _RUNNING = 1.6, 4
_DEGREES_A_PIXEL = 0.16
_PACE_A_NOTCH = 1.25
# From a camera that is higher than this, a walk starts at what it looks at.
_LOW_CAMERA = 12.0
_FOOTPRINTS_A_SECOND = 15


@dataclass
class Player:
    at: tuple[float, float, float] | None = None
    """None while it is out of the picture."""
    trail: list[Footprint] = field(default_factory=list)
    is_walking: bool = False
    """Whether the picture is what it sees."""
    azimuth: float = 0.0
    elevation: float = 0.0
    """Of the way back from where it looks, as for an orbit."""
    pace: float = 1.0

    @property
    def pose(self) -> Array | None:
        """Of its eyes, while the picture is seen through them."""
        if not (self.is_walking and self.at):
            return None
        eye = np.add(self.at, (0, WALKER.eye, 0))
        return framing.looking(framing.direction(self.azimuth, self.elevation), eye)

    def start_walking(self, built: Built, orbit: Orbit) -> None:
        """From where the capsule stands, or else from under the camera."""
        eye = orbit.pose[:3, 3]
        under = _grounded(built, eye)
        if not self.at:
            self.at = under if eye[1] - under[1] < _LOW_CAMERA else _grounded(built, orbit.pivot)
        ahead = orbit.pivot - np.add(self.at, (0, WALKER.eye, 0))
        # A small asset would be below the picture.
        dip = np.degrees(np.arctan2(-ahead[1], np.hypot(ahead[0], ahead[2])))
        self.is_walking, self.azimuth = True, orbit.azimuth
        self.elevation = float(np.clip(dip, -10, 25)) if self.at == under else 5.0

    def stop_walking(self) -> None:
        self.is_walking, self.at = False, None

    def look(self, right: float, down: float) -> None:
        """Turns its head by a drag in points."""
        self.azimuth -= right * _DEGREES_A_PIXEL
        self.elevation = float(np.clip(self.elevation + down * _DEGREES_A_PIXEL, -85, 85))

    def quicken(self, notches: float) -> None:
        self.pace = float(np.clip(self.pace * _PACE_A_NOTCH**notches, 0.25, 16))

    def settle(self, built: Built) -> None:
        """Puts its feet on the ground of a scene that was rebuilt."""
        self.at = self.at and _grounded(built, np.array(self.at))

    def toggle(self, built: Built) -> None:
        if not self.is_walking:
            self.at = None if self.at else _grounded(built, _centre(built))

    def walk(
        self, built: Built, azimuth: float, right: float, ahead: float, seconds: float, runs: bool
    ) -> None:
        """Moves in a direction relative to its own eyes, or else to a camera at `azimuth`."""
        facing = self.azimuth if self.is_walking else azimuth
        heading = framing.direction(facing + np.degrees(np.arctan2(right, -ahead)), 0)
        stride = _SPEED * self.pace * _RUNNING**runs * seconds
        self.at = _grounded(built, heading * stride + (self.at or _centre(built)))

    def interactors(self, push: Push) -> tuple[Interactor, ...]:
        shown = not self.is_walking
        return (Interactor(self.at, push.radius, push.power, shown),) if self.at else ()

    def tread(self, push: Push, time: float) -> None:
        """Adds a footprint, and drops those that have faded or are later than `time`."""
        self.trail = [each for each in self.trail if 0 <= time - each.time < push.recovery]
        if not self.trail or time - self.trail[-1].time >= 1 / _FOOTPRINTS_A_SECOND:
            self.trail += [Footprint(each, time) for each in self.interactors(push)]


def _centre(built: Built) -> Array:
    return box(built.layout.subject).mean(axis=0)


def _grounded(built: Built, place: Array) -> tuple[float, float, float]:
    x, _, z = place.tolist()
    return x, float(built.footing.heights([(x, z)])[0]), z
