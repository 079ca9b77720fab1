"""The uniforms that the stages read, described for no engine in particular."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, get_args, get_origin

import numpy as np
from msgspec.inspect import LiteralType

from assetgen.core import colours
from assetgen.core.parameters import Controls, Parameter, parameters_of
from assetgen.effects import SCENE_CONTROLS, Effect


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


def choices_of(parameter: Parameter) -> tuple[Any, ...]:
    """In the order that they were declared, which msgspec does not keep."""
    if not isinstance(parameter.kind, LiteralType):
        return ()
    declared = parameter.annotation
    return get_args(get_args(declared)[0] if get_origin(declared) is Annotated else declared)


def uniforms_of(controls: Controls) -> dict[str, Any]:
    """`wind.speed` is the uniform `u_wind_speed`. Colours are linear RGBA; choices count from 0."""
    values = {}
    for field, parameter in parameters_of(type(controls)).items():
        value = getattr(controls, field)
        if parameter.is_colour:
            value = tuple(colours.linear(value).tolist())
        elif choices := choices_of(parameter):
            value = choices.index(value)
        values[f"u_{controls.group}_{field}"] = value
    return values


def _described(effect: type[Controls]) -> Iterator[Uniform]:
    defaults = uniforms_of(effect()).items()
    for (name, value), parameter in zip(defaults, parameters_of(effect).values(), strict=True):
        low, high = getattr(parameter.kind, "ge", None), getattr(parameter.kind, "le", None)
        if choices := choices_of(parameter):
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
            scene_wide=effect in SCENE_CONTROLS,
        )


@lru_cache(256)
def uniforms_declared(effect: type[Effect]) -> tuple[Uniform | Sampler, ...]:
    """One for each of an effect's controls and slots."""
    samplers = (
        Sampler(f"u_{effect.group}_{name}", effect.group, slot.empty, slot.colour)
        for name, slot in effect.slots.items()
    )
    return (*_described(effect), *samplers)


SCENE_UNIFORMS = tuple(uniform for controls in SCENE_CONTROLS for uniform in _described(controls))
# No control, as steering sets it. With a W of 0, gusts go by the clock.
WIND_TRAVEL = Uniform(
    "u_wind_travel", "wind", "vec4", (0.0,) * 4, "Where steering has the gusts", scene_wide=True
)
SHARED_UNIFORMS: tuple[Uniform | Sampler, ...] = (
    Sampler("u_texture", "", (1.0, 1.0, 1.0), srgb=True),
    Sampler("u_normal_map", "", (0.5, 0.5, 1.0)),
    Uniform("u_alpha_gain", "", "vec4", (1.0,) * 4, "Keeps a cut-out's area in small mips"),
    Sampler("u_wind_map", "wind", (0.5, 0.5, 0.5), scene_wide=True),
    *SCENE_UNIFORMS,
    WIND_TRAVEL,
)


def glsl_declarations(each: tuple[Uniform | Sampler, ...]) -> str:
    return "".join(
        f"uniform {one.type if isinstance(one, Uniform) else 'sampler2D'} {one.name};\n"
        for one in each
    )
