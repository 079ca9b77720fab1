"""A turntable camera. pyrender's trackball rolls, which tips the horizon."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from assetgen.core.arrays import Array
from assetgen.renderer import framing

_DEGREES_A_PIXEL = 0.3
_ZOOM_A_NOTCH = 0.87


@dataclass
class Orbit:
    pivot: Array
    azimuth: float
    elevation: float
    distance: float

    @classmethod
    def of(cls, pose: Array, subject: Array) -> Self:
        """The orbit that has this camera pose, with its pivot as far away as the subject is."""
        eye, backward = pose[:3, 3], pose[:3, 2]
        distance = float(np.linalg.norm(eye - subject))
        turn, rise = np.degrees([np.arctan2(backward[0], backward[2]), np.arcsin(backward[1])])
        return cls(eye - backward * distance, turn, rise, distance)

    @property
    def pose(self) -> Array:
        backward = framing.direction(self.azimuth, self.elevation)
        return framing.looking(backward, self.pivot + backward * self.distance)

    def turn(self, right: float, down: float) -> None:
        """Orbits by a drag in pixels."""
        self.azimuth -= right * _DEGREES_A_PIXEL
        self.elevation = float(np.clip(self.elevation + down * _DEGREES_A_PIXEL, 0, 89.9))

    def pan(self, right: float, down: float, field_of_view: float) -> None:
        """Pans by a drag in picture heights, so that the pivot follows the pointer."""
        height = 2 * self.distance * np.tan(np.radians(field_of_view) / 2)
        self.pivot = self.pivot + self.pose[:3, :2] @ (-right, down) * height

    def frame(self, bounds: Array, field_of_view: float) -> None:
        """Turns about a box instead, from where it fills the picture."""
        self.pivot, self.elevation = bounds.mean(axis=0), max(self.elevation, 15)
        radius = float(np.linalg.norm(np.ptp(bounds, axis=0))) / 2
        self.distance = max(radius / np.tan(np.radians(field_of_view) / 2), 1e-3)

    def zoom(self, notches: float) -> None:
        self.distance = float(np.clip(self.distance * _ZOOM_A_NOTCH**notches, 1e-3, 1e5))
