"""Wind: one per scene, and each material's response to it."""

from pathlib import Path
from typing import Annotated, ClassVar

from assetgen.core.parameters import Controls, param
from assetgen.effects.effect import Effect, Traits

# The weight of a free tip. Below 1, so that a full bend leaves the tip above the ground.
TIP_WEIGHT = 0.9

# The `wind_noise` recipe at size 256. Stored, so that every bundle ships the same bytes.
DEFAULT_MAP = Path(__file__).with_name("wind_map.png")


class SceneWind(Controls, frozen=True, kw_only=True):
    """What a whole level shares."""

    group: ClassVar[str] = "wind"

    direction: Annotated[
        float, param("Where it blows to: 0 is +X, 90 is -Z", -360, 360, "degrees")
    ] = 0.0
    speed: Annotated[float, param("How fast gusts travel", 0, 50, "m/s")] = 3.0
    scale: Annotated[float, param("Ground that one tile of the map covers", 0.1, 1000, "m")] = 12.0
    strength: Annotated[float, param("0 is calm, 1 as each plant was tuned, 3 a storm", 0, 3)] = 1.0


class Wind(Effect, frozen=True, kw_only=True):
    """How one material responds. A bend of 1 is a quarter turn."""

    traits = Traits(attributes=("weight", "stem", "hanging", "curl"))

    bend_strength: Annotated[float, param("Bend that the strongest gust adds", 0, 4)] = 0.35
    lean: Annotated[float, param("Steady bend downwind", -1, 1)] = 0.12
    max_bend: Annotated[float, param("Limit on wind and push together", 0, 1)] = 0.8
    vertical_bend: Annotated[
        float, param("-1 for standing plants, 1 for hanging ones, 0 to slide", -4, 4)
    ] = -1.0
    flutter: Annotated[float, param("Quick trembling on top of the gusts", 0, 1)] = 0.25
    unison: Annotated[
        float, param("0: each strand feels its own gust; 1: all feel the origin's", 0, 1)
    ] = 0.0
    trunk_sway: Annotated[float, param("How far a layered plant's trunk bends", 0, 1)] = 0.35
    branch_sway: Annotated[float, param("How far a layered plant's branches swing", 0, 1)] = 0.4
    leaf_flutter: Annotated[float, param("How far a layered plant's leaves shake", 0, 1)] = 0.4
