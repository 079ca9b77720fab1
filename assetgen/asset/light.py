"""The light that a scene is meant to be seen in: a few controls, and presets of them."""

from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

from assetgen.core.parameters import Colour, Controls, Parameter, param

Preset: TypeAlias = Literal["noon", "morning", "dusk", "overcast", "mist", "night"]
PRESET = Parameter("light.preset", Annotated[Preset, param("Time of day and weather")], "noon")
_Level: TypeAlias = Annotated[
    float, param("Where haze and mist lie, if not on the low ground", -1e5, 1e5, "m")
]

_PRESETS: dict[Preset, dict[str, Any]] = {
    "noon": {},
    "morning": {"sun_azimuth": 98, "sun_elevation": 17, "clouds": 0.25, "fog": 2, "mist": 0.07},
    "dusk": {
        "sun_azimuth": -148,
        "sun_elevation": 10,
        "clouds": 0.42,
        "fog": 4,
        "mist": 0.13,
        "mist_height": 5,
    },
    "overcast": {"sun_elevation": 55, "clouds": 1, "fog": 3},
    "mist": {
        "sun_azimuth": 160,
        "sun_elevation": 23,
        "clouds": 0.75,
        "fog": 14,
        "mist": 0.7,
        "mist_height": 2.2,
    },
    "night": {"sun_azimuth": -160, "sun_elevation": 12, "night": 1, "fog": 4, "mist": 0.15},
}


class Light(Controls, frozen=True, kw_only=True):
    """Sun, sky and fog. The defaults are noon, and colours left at None follow the sun.

    >>> Light.preset("dusk", mist=0.5).sun_elevation
    10.0
    """

    group: ClassVar[str] = "light"

    sun_azimuth: Annotated[
        float, param("The sun's turn about +Y from +Z", -360, 360, "degrees")
    ] = -38.0
    sun_elevation: Annotated[float, param("The sun's rise above the horizon", 1, 90, "degrees")] = (
        42.0
    )
    sun_colour: Annotated[Colour | None, param("In place of the one that its height gives")] = None
    sun_strength: Annotated[float, param("Scales the direct light", 0, 8)] = 1.0
    ambient: Annotated[float, param("Scales the light in the shade", 0, 8)] = 1.0
    sky_colour: Annotated[Colour | None, param("Overhead; it also tints the shade")] = None
    clouds: Annotated[float, param("Cover; from 0.6 on it veils the sun", 0, 1)] = 0.35
    night: Annotated[float, param("1 turns the sun into the moon, among stars", 0, 1)] = 0.0
    fog: Annotated[float, param("Haze; at 1 it hides half of what is 1.5 km away", 0, 200)] = 1.0
    fog_colour: Annotated[Colour | None, param("Of haze, mist and the horizon")] = None
    mist: Annotated[float, param("Low fog; at 1 it hides half of what is 15 m away", 0, 10)] = 0.0
    mist_height: Annotated[
        float, param("Mist thins to a third with each such rise", 0.1, 500, "m")
    ] = 2.5
    fog_level: _Level | None = None
    exposure: Annotated[float, param("1 is twice as bright", -6, 6, "stops")] = 0.0
    contact: Annotated[float, param("Shade in the preview's creases and corners", 0, 2)] = 1.0

    @classmethod
    def preset(cls, name: Preset, **changes: Any) -> Self:
        """`noon`, `morning`, `dusk`, `overcast`, `mist` or `night`, with any controls changed."""
        return cls(**_PRESETS[PRESET.parse(name)]).replace(**changes)
