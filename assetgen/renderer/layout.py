"""The contents of a picture, and the usual view of them."""

from dataclasses import dataclass, field

from assetgen.asset import Light, Part, Scatter, Shot, Texture
from assetgen.asset.detail import LodGroup
from assetgen.core.arrays import Array
from assetgen.effects import Push, SceneWind, Weather
from assetgen.formats.gust_map import default_wind_map
from assetgen.meshes.placement import poses


@dataclass(frozen=True, eq=False)
class Placement:
    """A part, and the pose of each of its copies."""

    part: Part
    poses: Array = field(default_factory=poses)
    casts_shadows: bool = True
    group: LodGroup | None = None
    level: int = 0
    """With a group, it is drawn only while the group's size on screen calls for this level."""
    is_ground: bool = False
    """Ground spreads the shadow maps thin, so it casts only if enough of it faces from the sun."""


@dataclass(frozen=True, eq=False)
class Layout:
    placements: list[Placement]
    subject: Array
    """The points that the camera frames."""
    azimuth: float = 24.0
    elevation: float = 7.0
    field_of_view: float = 32.0
    """The usual view, in degrees."""
    floor: float | None = None
    """Height of the endless ground, if not 0 or the subject's lowest point."""
    wind: SceneWind = field(default_factory=SceneWind)
    push: Push = field(default_factory=Push)
    weather: Weather = field(default_factory=Weather)
    light: Light = field(default_factory=Light)
    low_ground: float = 0.0
    """The height at which fog lies, unless the light says."""
    wind_map: Texture = field(default_factory=default_wind_map)
    swatch: Texture | None = None
    """Shown flat beside the scene."""
    scatters: tuple[Scatter, ...] = ()
    shot: Shot | None = None
    """The asset's own camera, which the usual view then repeats."""

    def __post_init__(self) -> None:
        drawn = (s for s in self.scatters if not s.all_parts[0].material.surface.trait("stands_in"))
        object.__setattr__(self, "scatters", tuple(drawn))

    @property
    def parts(self) -> list[Part]:
        """The finest level of what is placed, and every level of what is scattered."""
        scattered = [part for scatter in self.scatters for part in scatter.all_parts]
        return [each.part for each in self.placements if not each.level] + scattered

    @property
    def sways(self) -> bool:
        blows = self.wind.speed > 0 and self.wind.strength > 0
        return blows and any(part.material.wind for part in self.parts)

    @property
    def moves(self) -> bool:
        return self.sways or any(part.material.shader.is_animated for part in self.parts)
