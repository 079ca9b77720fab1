"""What the controls of every kind of surface have in common."""

from typing import ClassVar

from assetgen.core.parameters import Controls


class SurfaceControls(Controls, frozen=True, kw_only=True):
    slots: ClassVar[dict[str, tuple[float, float, float]]] = {}
    """The names that `Material.maps` may use, each with the linear RGB that it reads if empty."""
    colour_slots: ClassVar[tuple[str, ...]] = ()
    """Those that hold sRGB colour. The others hold data."""

    @property
    def blocks_sun(self) -> bool:
        """Whether it is drawn into shadow maps."""
        return True
