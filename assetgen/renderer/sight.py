"""The camera and the shadow maps, as far as they decide what a field draws."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assetgen.core.arrays import Array
from assetgen.renderer.chunks import Volume, frustum_planes
from assetgen.renderer.view import Camera

_LOWEST_SUN = 0.02
# All but the near one, since what lies between a cascade and the sun casts into it too.
_CASCADE_SIDES = [0, 1, 3, 4, 5]


@dataclass(frozen=True)
class Sight:
    """The camera and the sun, as far as they decide what a field draws."""

    eye: Array
    view_projection: Array
    lens: float
    """The picture's height one metre from the eye."""
    rows: int
    """Its height in pixels."""
    to_sun: Array
    camera: Camera
    floor: float
    """The height of the lowest ground that a shadow can fall on."""

    @property
    def seen(self) -> Volume:
        return Volume(frustum_planes(self.view_projection), np.zeros(6))

    @property
    def shaded(self) -> Volume:
        """Where a thing has to stand for its shadow to fall in the picture."""
        planes = frustum_planes(self.view_projection)
        thrown = -self.to_sun / max(self.to_sun[1], _LOWEST_SUN)
        return Volume(planes, np.maximum(planes[:, :3] @ thrown, 0))


class Cascade(NamedTuple):
    """One shadow map."""

    matrix: Array
    """From the world to its clip space."""
    texel: float
    """In metres."""
    is_kept: bool = False
    """Whether it will serve other views too, and so needs shadows that this one does not see."""

    @property
    def volume(self) -> Volume:
        return Volume(frustum_planes(self.matrix)[_CASCADE_SIDES], np.zeros(len(_CASCADE_SIDES)))
