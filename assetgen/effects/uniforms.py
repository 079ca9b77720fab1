"""The uniforms that the stages read, described for no engine in particular."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from msgspec.inspect import LiteralType

from assetgen.core import colours
from assetgen.core.parameters import Controls, Parameter, parameters_of
from assetgen.effects import EFFECTS, SURFACES, Push, SceneWind


@dataclass(frozen=True)
class Uniform:
    name: str
    group: str
    type: str
    """In GLSL: bool, int, float, or vec2 to vec4."""
    default: Any
    help: str
    low: float | None = None
    high: float | None = None
    is_colour: bool = False
    """Its values are linear RGBA."""
    scene_wide: bool = False


@dataclass(frozen=True)
class Sampler:
    name: str
    group: str
    """Empty for the two that any material may have."""
    empty: tuple[float, float, float]
    """The linear RGB that it reads without a texture."""
    srgb: bool = False
    scene_wide: bool = False


def _choices(parameter: Parameter) -> tuple[Any, ...]:
    is_choice = isinstance(parameter.kind, LiteralType)
    return get_args(get_args(parameter.annotation)[0]) if is_choice else ()


def uniforms_of(controls: Controls) -> dict[str, Any]:
    """`wind.speed` is the uniform `u_wind_speed`. Colours are linear RGBA; choices count from 0."""
    values = {}
    for field, parameter in parameters_of(type(controls)).items():
        value = getattr(controls, field)
        if parameter.is_colour:
            value = tuple(map(float, colours.linear(value)))
        elif choices := _choices(parameter):
            value = choices.index(value)
        values[f"u_{controls.group}_{field}"] = value
    return values


def _described(effect: type[Controls]) -> Iterator[Uniform]:
    defaults = uniforms_of(effect()).items()
    for (name, value), parameter in zip(defaults, parameters_of(effect).values(), strict=True):
        low, high = getattr(parameter.kind, "ge", None), getattr(parameter.kind, "le", None)
        if choices := _choices(parameter):
            low, high = 0, len(choices) - 1
        yield Uniform(
            name,
            effect.group,
            f"vec{np.size(value)}" if np.ndim(value) else type(value).__name__,
            value,
            parameter.help,
            low,
            high,
            parameter.is_colour,
            scene_wide=effect in (SceneWind, Push),
        )


UNIFORMS = (
    *(uniform for effect in EFFECTS for uniform in _described(effect)),
    Uniform("u_alpha_gain", "foliage", "vec4", (1.0,) * 4, "Keeps a cut-out's area in small mips"),
)
SAMPLERS = (
    Sampler("u_texture", "", (1.0, 1.0, 1.0), srgb=True),
    Sampler("u_normal_map", "", (0.5, 0.5, 1.0)),
    Sampler("u_wind_map", "wind", (0.5, 0.5, 0.5), scene_wide=True),
    *(
        Sampler(f"u_{surface.group}_{slot}", surface.group, empty, slot in surface.colour_slots)
        for surface in SURFACES
        for slot, empty in surface.slots.items()
    ),
)


def glsl_declarations(each: tuple[Uniform | Sampler, ...] = (*UNIFORMS, *SAMPLERS)) -> str:
    return "".join(
        f"uniform {one.type if isinstance(one, Uniform) else 'sampler2D'} {one.name};\n"
        for one in each
    )
