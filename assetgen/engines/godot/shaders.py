"""The shared stages as Godot's include files, each after its uniforms and maths."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from assetgen.core import colours
from assetgen.core.arrays import Array
from assetgen.effects.stages import FOLDER, maths_source, read_by, stage_source
from assetgen.effects.uniforms import SAMPLERS, UNIFORMS, Sampler, Uniform

_STAGES = {
    "plant": ("plant", "field"),
    "foliage": ("foliage",),
    "water": ("water_vertex", "water_surface"),
    "grid": ("grid",),
    "coverage": ("coverage",),
}
READS: dict[str, tuple[Uniform | Sampler, ...]] = {
    name: read_by(*stages) for name, stages in _STAGES.items()
} | {
    "plain": tuple(each for each in UNIFORMS if each.group == "plain")
    + tuple(each for each in SAMPLERS if not each.group)
}
PROJECT = Path(__file__).with_name("project")
INCLUDES = (
    *sorted(file.name for file in PROJECT.glob("*.gdshaderinc")),
    *(f"stages/{name}.gdshaderinc" for name in READS),
)


def stage_includes() -> dict[str, bytes]:
    hooks = {"plant": Path(__file__).with_name("hooks.gdshaderinc").read_text("utf-8")}
    bodies = {
        name: "\n".join([maths_source(*stages), hooks.get(name, ""), stage_source(*stages)])
        for name, stages in _STAGES.items()
    } | {"plain": (FOLDER / "bump.glsl").read_text("utf-8")}
    return {
        f"stages/{name}.gdshaderinc": "\n".join(
            [
                '#include "../colour.gdshaderinc"\n',
                *(_declared(each, repeats=name != "foliage") for each in READS[name]),
                "",
                _reading_linear(body),
            ]
        ).encode()
        for name, body in bodies.items()
    }


def _reading_linear(source: str) -> str:
    """With `from_godot` round each read of a colour or a colour texture."""
    names = "|".join(each.name for each in UNIFORMS if each.is_colour)
    samplers = "|".join(each.name for each in SAMPLERS if each.srgb)
    source = re.sub(rf"\b({names})\b", r"from_godot(\1)", source)
    reads = re.finditer(rf"\btexture(Grad|Lod)?\(\s*({samplers})\b", source)
    for start in reversed([read.start() for read in reads]):
        end = source.index(")", start) + 1
        while source.count("(", start, end) > source.count(")", start, end):
            end = source.index(")", end) + 1
        source = f"{source[:start]}from_godot({source[start:end]}){source[end:]}"
    return source


def as_picked(colour: Any) -> Array:
    """Godot takes colours as sRGB, and makes them linear itself."""
    return np.append(colours.to_srgb(np.array(colour[:3])), colour[3]).round(6)


def _declared(each: Uniform | Sampler, repeats: bool) -> str:
    if isinstance(each, Sampler):
        hints = ["source_color"] * each.srgb + ["filter_linear_mipmap"]
        hints.append("repeat_enable" if repeats else "repeat_disable")
        return f"uniform sampler2D {each.name} : {', '.join(hints)};"
    hint, default = "", str(each.default).lower()
    if each.type.startswith("vec"):
        numbers = as_picked(each.default) if each.is_colour else each.default
        default = f"{each.type}{tuple(map(float, numbers))}"
        hint = " : source_color" * each.is_colour
    elif each.low is not None and each.high is not None:
        number = type(each.default)
        hint = f" : hint_range({number(each.low)}, {number(each.high)})"
    return f"/** {each.help} */\nuniform {each.type} {each.name}{hint} = {default};"
