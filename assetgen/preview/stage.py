"""What stands in the picture: the asset's own parts, or for a texture a scene that uses it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from assetgen import geometry
from assetgen.arrays import Array
from assetgen.asset import Asset, Part, Texture, Use
from assetgen.asset.bounds import box
from assetgen.bundle.png import decode_png
from assetgen.effects import SceneWind
from assetgen.effects.wind import DEFAULT_MAP
from assetgen.preview import scenery
from assetgen.preview.framing import corners


@dataclass(frozen=True, eq=False)
class Prop:
    part: Part
    poses: Array = field(default_factory=geometry.poses)


@dataclass(frozen=True, eq=False)
class Stage:
    props: list[Prop]
    wind: SceneWind
    wind_map: Texture
    subject: Array
    """The points that the camera frames."""
    azimuth: float = 24.0
    elevation: float = 7.0
    """The usual view, in degrees."""
    swatch: Texture | None = None
    """Shown flat beside the scene."""

    @property
    def moves(self) -> bool:
        return self.wind.speed > 0 and any(prop.part.material.wind for prop in self.props)


@cache
def default_wind_map() -> Texture:
    return Texture(decode_png(DEFAULT_MAP.read_bytes(), DEFAULT_MAP.name), "wind", tiles=True)


def stage_for(asset: Asset) -> Stage:
    wind_map = asset.wind_map or default_wind_map()
    if not asset.parts:
        main = asset.textures[0]
        return _IN_USE.get(main.use, _block_stage)(main, asset.wind, wind_map)
    subject = np.concatenate([part.mesh.positions + part.at for part in asset.parts])
    if asset.moves:
        # Room for an ordinary gust. The full bounds, for a storm, would leave the asset tiny.
        room = 0.2 * np.ptp(subject[:, 1]) * np.array([[-1, 0, -1], [1, 0, 1]])
        middle = box(subject).mean(axis=0)
        subject = np.concatenate(
            [subject, corners(box(subject) * (1, 0, 1) + middle * (0, 1, 0) + room)]
        )
    return Stage(
        [Prop(part, geometry.poses(at=part.at)) for part in asset.parts],
        asset.wind,
        wind_map,
        subject,
    )


def _meadow_stage(texture: Texture, wind: SceneWind, wind_map: Texture) -> Stage:
    # The meadow grows with the map, so that it always shows about one tile.
    props = [Prop(*each) for each in scenery.meadow(wind.scale)]
    subject = corners(np.array([[-0.17, 0, -0.1], [0.17, 0.1, 0.1]]) * wind.scale)
    return Stage(props, wind, wind_map, subject, azimuth=4, elevation=13, swatch=texture)


def _block_stage(texture: Texture, wind: SceneWind, wind_map: Texture) -> Stage:
    part = scenery.block(texture)
    return Stage([Prop(part)], wind, wind_map, part.mesh.positions, 32, 20, swatch=texture)


_IN_USE: dict[Use, Callable[[Texture, SceneWind, Texture], Stage]] = {
    "wind": _meadow_stage,
}
