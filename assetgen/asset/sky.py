"""A light as the plain numbers that shaders read. Its colours follow the sun's height."""

import math
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from assetgen.asset.asset import Asset
from assetgen.asset.bounds import without_surround
from assetgen.asset.light import Light
from assetgen.core import colours
from assetgen.core.arrays import Array

Vector: TypeAlias = tuple[float, float, float]

_COLOURS = (
    *("sunlight", "ambient_above", "ambient_below"),
    *("zenith", "horizon", "glow", "cloud_lit", "cloud_shade"),
)
# Each palette has those colours, in linear light. A clear sky's are by the sun's elevation.
_CLEAR = {
    1: (
        *((1.9, 0.5, 0.16), (0.12, 0.15, 0.32), (0.08, 0.07, 0.09)),
        *((0.012, 0.04, 0.17), (0.22, 0.16, 0.32), (1.05, 0.3, 0.07)),
        *((1.0, 0.33, 0.2), (0.14, 0.11, 0.24)),
    ),
    10: (
        *((2.9, 1.32, 0.46), (0.17, 0.23, 0.43), (0.13, 0.11, 0.12)),
        *((0.025, 0.09, 0.32), (0.33, 0.29, 0.48), (1.25, 0.58, 0.18)),
        *((1.15, 0.6, 0.36), (0.2, 0.16, 0.33)),
    ),
    20: (
        *((2.05, 1.65, 1.08), (0.3, 0.41, 0.55), (0.25, 0.23, 0.16)),
        *((0.1, 0.34, 0.76), (0.62, 0.76, 0.85), (1.15, 0.98, 0.66)),
        *((1.05, 0.95, 0.83), (0.58, 0.64, 0.8)),
    ),
    35: (
        *((1.15, 1.081, 0.943), (0.3, 0.37, 0.47), (0.26, 0.23, 0.16)),
        *((0.1, 0.35, 0.78), (0.58, 0.77, 0.88), (0.8, 0.88, 0.92)),
        *((0.98, 0.98, 0.98), (0.68, 0.78, 0.9)),
    ),
}
_OVERCAST = (
    *((0.26, 0.26, 0.24), (0.8, 0.86, 0.92), (0.27, 0.28, 0.24)),
    *((0.42, 0.47, 0.54), (0.64, 0.69, 0.72), (0.8, 0.8, 0.77)),
    *((0.74, 0.77, 0.8), (0.36, 0.42, 0.5)),
)
_NIGHT = (
    *((0.34, 0.52, 0.95), (0.06, 0.105, 0.25), (0.03, 0.045, 0.08)),
    *((0.003, 0.008, 0.035), (0.018, 0.045, 0.12), (0.06, 0.13, 0.28)),
    *((0.09, 0.14, 0.26), (0.012, 0.024, 0.06)),
)
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_HAZE_HALVES, _MIST_HALVES, _HAZE_HEIGHT = 1500.0, 15.0, 120.0
_BY_THE_WATER = 5.0  # Metres.
_LOW_GROUND = 20  # The percentile of the ground's heights at which fog lies.


@dataclass(frozen=True)
class Sky:
    """The fields of `Sky` in effects/common/sky.glsl, in its order. Colours are linear.

    A white surface that faces the sun shows `sunlight` plus its ambient light, with no pi.
    """

    to_sun: Vector
    sunlight: Vector
    ambient_above: Vector
    ambient_below: Vector
    zenith: Vector
    horizon: Vector
    """Also the colour of fog, away from the sun."""
    glow: Vector
    """What the horizon and the fog turn to towards the sun."""
    cloud_lit: Vector
    cloud_shade: Vector
    clouds: float
    clearness: float
    """1 while the sun's disc is bare, and 0 under full cloud."""
    night: float
    lowness: float
    """1 while the sun is near the horizon, and 0 from a third of the way up."""
    haze_density: float
    """Per metre at `fog_level` and below. It falls by a factor of e with each `haze_height`."""
    haze_height: float
    mist_density: float
    mist_height: float
    fog_level: float
    exposure: float
    """A factor."""

    @property
    def uniforms(self) -> dict[str, Any]:
        return {f"u_light_{name}": value for name, value in vars(self).items()}


SKY_UNIFORMS = {f"u_light_{f.name}": "float" if f.type is float else "vec3" for f in fields(Sky)}
"""The GLSL type of each uniform."""
SKY_OF_UNIFORMS = f"Sky({', '.join(SKY_UNIFORMS)})"
"""A GLSL expression."""


@lru_cache(16)
def sky_of(light: Light, low_ground: float = 0.0) -> Sky:
    veiled = float(np.interp(light.clouds, (0.6, 1), (0, 1)))
    palette = _palette(light, veiled)
    turn, rise = np.radians([light.sun_azimuth, light.sun_elevation])
    to_sun = np.array([np.sin(turn) * np.cos(rise), np.sin(rise), np.cos(turn) * np.cos(rise)])
    vectors: dict[str, Any] = {
        name: tuple(each.round(6).tolist()) for name, each in {"to_sun": to_sun, **palette}.items()
    }
    return Sky(
        **vectors,
        clouds=light.clouds,
        clearness=1 - veiled,
        night=light.night,
        lowness=float(np.interp(light.sun_elevation, (14, 33), (1, 0))),
        haze_density=light.fog * math.log(2) / _HAZE_HALVES,
        haze_height=_HAZE_HEIGHT,
        mist_density=light.mist * math.log(2) / _MIST_HALVES,
        mist_height=light.mist_height,
        fog_level=low_ground if light.fog_level is None else light.fog_level,
        exposure=2**light.exposure,
    )


def sky_over(asset: Asset) -> Sky:
    return sky_of(asset.lit_by, low_ground_of(asset))


def low_ground_of(asset: Asset) -> float:
    """The height of a scene's valley floors, or 0 for a thing that stands on its origin."""
    heights = []
    # A terrain's far hills are wider than its ground, and stand higher.
    for part in without_surround([each for each in asset.parts if not each.material.wind]):
        # A sample is enough, and a terrain has millions.
        points = part.mesh.positions[:: 1 + len(part.mesh.positions) // 5000]
        width, height, depth = np.ptp(points, axis=0)
        if min(width, depth) > 2 * height:
            heights.append((width * depth, np.percentile(points[:, 1], _LOW_GROUND) + part.at[1]))
    for scatter in asset.scatters if not heights else ():
        roots = scatter.instances.spread.boxes[..., 1]
        heights += [(roots.size, np.percentile(roots, _LOW_GROUND))] if roots.size else []
    widest = max((area for area, _ in heights), default=0)
    # A terrain may come in tiles, and with a skirt under it.
    levels = [y for area, y in heights if area >= widest / 2]
    low = float(np.percentile(levels, 2 * _LOW_GROUND, method="higher")) if levels else 0.0
    return round(max(low, _stream_level(asset)), 3)


def _stream_level(asset: Asset) -> float:
    """The height of any water at which its shot stands, since mist gathers along a stream."""
    waters = [part for part in asset.parts if part.material.shader.lighting == "water"]
    if not (waters and asset.shot):
        return -math.inf
    points = np.concatenate([part.mesh.positions + part.at for part in waters])
    away = np.linalg.norm(points - asset.shot.eye, axis=1)
    return float(points[away.argmin(), 1]) if away.min() < _BY_THE_WATER else -math.inf


def _palette(light: Light, veiled: float) -> dict[str, Array]:
    rows = np.array(list(_CLEAR.values()))
    shares = [np.interp(light.sun_elevation, list(_CLEAR), row) for row in np.eye(len(rows))]
    clear = (rows * np.reshape(shares, (-1, 1, 1))).sum(axis=0)
    # In ratios, so that half of the night is half as many stops darker.
    clear = clear ** (1 - light.night) * np.array(_NIGHT) ** light.night
    daylight = (clear[1] * _LUMINANCE).sum() / (rows[-1, 1] * _LUMINANCE).sum()
    grey = np.array(_OVERCAST) * daylight * np.power((0.5, 0.75, 1.3), light.night)
    palette = dict(zip(_COLOURS, clear + (grey - clear) * veiled, strict=True))
    if light.sun_colour:
        palette["sunlight"] = _linear(light.sun_colour) * palette["sunlight"].max()
        palette["glow"] = (palette["glow"] + _linear(light.sun_colour) * palette["glow"].max()) / 2
    if light.sky_colour:
        zenith = palette["zenith"] = _linear(light.sky_colour)
        tint = zenith / max(zenith.max(), 1e-6) * palette["ambient_above"].max()
        palette["ambient_above"] = (palette["ambient_above"] + tint) / 2
    if light.fog_colour:
        fog = _linear(light.fog_colour)
        palette["glow"] = fog + np.maximum(palette["glow"] - palette["horizon"], 0) / 2
        palette["horizon"] = fog
    palette["sunlight"] = palette["sunlight"] * light.sun_strength
    for name in ("ambient_above", "ambient_below"):
        palette[name] = palette[name] * light.ambient
    return palette


def _linear(colour: str) -> Array:
    return colours.linear(colour)[:3].astype(float)
