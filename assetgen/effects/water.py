from typing import ClassVar

from assetgen.effects.surface import SurfaceControls


class Water(SurfaceControls, frozen=True, kw_only=True):
    group: ClassVar[str] = "water"
