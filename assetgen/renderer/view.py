"""What a picture shows, and from where."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Controls, param
from assetgen.effects import ENGINE_LOOP_SECONDS
from assetgen.effects.push.effect import MAX_INTERACTORS, Footprint, Interactor

# Each becomes a MODE_* constant in the shaders.
MODES = (
    "shaded",
    "unlit",
    "wind_weight",
    "normals",
    "wireframe",
    "wind_map",
    "depth_fade",
    "foam",
    "coverage",
)
STILL_SIZE = (1280, 720)
LOOP_SIZE = (640, 360)


class Camera(Controls, frozen=True, kw_only=True):
    """An orbit round the automatic framing."""

    group: ClassVar[str] = "camera"

    azimuth: Annotated[float, param("Turn about +Y from the usual view", -360, 360, "degrees")] = (
        0.0
    )
    elevation: Annotated[float, param("Rise above the usual view", -90, 90, "degrees")] = 0.0
    zoom: Annotated[float, param("2 is twice as close", 0.005, 20)] = 1.0
    lod: Annotated[int, param("Draws this LOD, and every blade; -1 goes by distance", -1, 15)] = -1
    shadow_distance: Annotated[
        float, param("Where a field's shadows end; further for copies over 1 m", 0.1, 1000, "m")
    ] = 30.0


@dataclass(frozen=True)
class View:
    size: tuple[int, int] = STILL_SIZE
    mode: str = "shaded"
    time: float = 0.0
    period: float = ENGINE_LOOP_SECONDS
    """Seconds after which all motion repeats."""
    camera: Camera = field(default_factory=Camera)
    supersample: bool = True
    """Draws small pictures at twice the size, on top of 4x MSAA."""
    backdrop: bool = True
    """Without sky and ground, the picture's alpha is the asset's coverage."""
    interactors: tuple[Interactor, ...] = ()
    trail: tuple[Footprint, ...] = ()
    """Those later than `time`, or older than the recovery time, leave no mark."""

    def __post_init__(self) -> None:
        if (count := len(self.interactors)) > MAX_INTERACTORS:
            raise AssetgenError(f"A view may have {MAX_INTERACTORS} interactors, not {count}.")
