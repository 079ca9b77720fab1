"""What a picture shows, and from where."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar

from assetgen.asset.detail import POLICY
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Controls, param
from assetgen.effects import ENGINE_LOOP_SECONDS, STOCK_EFFECTS
from assetgen.effects.push.effect import MAX_INTERACTORS, Footprint, Interactor

# Each becomes a MODE_* constant in the shaders.
GENERAL_MODES = ("shaded", "unlit", "wind_weight", "normals", "wireframe", "wind_map")
STILL_SIZE = (1280, 720)
LOOP_SIZE = (640, 360)


def modes_for(effects: Iterable[Any] = ()) -> tuple[str, ...]:
    """The general modes, the stock effects' own, and those of any further effects."""
    known = (*STOCK_EFFECTS.values(), *effects)
    own = (mode for each in known if hasattr(each, "traits") for mode in each.traits.modes)
    return tuple(dict.fromkeys((*GENERAL_MODES, *own)))


MODES = modes_for()


class Camera(Controls, frozen=True, kw_only=True):
    """An orbit round the automatic framing."""

    group: ClassVar[str] = "camera"

    azimuth: Annotated[float, param("Turn about +Y from the usual view", -360, 360, "degrees")] = (
        0.0
    )
    elevation: Annotated[float, param("Rise above the usual view", -90, 90, "degrees")] = 0.0
    zoom: Annotated[float, param("2 is twice as close", 0.005, 20)] = 1.0
    height: Annotated[
        float | None, param("Stands this far above the ground, as eyes do at 1.7", 0.05, 1000, "m")
    ] = None
    lod: Annotated[int, param("Draws this LOD, and every blade; -1 goes by distance", -1, 15)] = -1
    shadow_distance: Annotated[
        float,
        param(
            "Where a field's shadows end; further for copies over 1 m, and half for blades",
            0.1,
            1000,
            "m",
        ),
    ] = POLICY.shadow_distance
    capsule: Annotated[
        bool | None,
        param("Whether a capsule walks through the plants; none leaves it to the scene"),
    ] = None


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
    steered: Mapping[str, Any] = field(default_factory=dict)
    """Uniforms from a `Steering`, in place of the layout's own weather."""

    def __post_init__(self) -> None:
        if (count := len(self.interactors)) > MAX_INTERACTORS:
            raise AssetgenError(f"A view may have {MAX_INTERACTORS} interactors, not {count}.")
