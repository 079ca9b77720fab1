"""The package's generated C#: the policy's numbers, and Scene Wind's controls."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import indent

import numpy as np

from assetgen.asset.detail import POLICY
from assetgen.core import colours
from assetgen.effects.uniforms import SCENE_UNIFORMS, Uniform

# Other controls keep their group, as in `rain_speed`, so that no two fields have one name.
_UNPREFIXED = ("u_wind_", "u_push_")


def generated_scripts() -> dict[str, str]:
    """By their paths in the package."""
    numbers = [
        f"public const {type(value).__name__} {name.title().replace('_', '')} = {_literal(value)};"
        for name, value in asdict(POLICY).items()
    ]
    return {
        "Runtime/Rules/Policy.cs": _file("public static class Policy", numbers),
        "Runtime/SceneControls.cs": "using UnityEngine;\n\n"
        + _file("public sealed partial class SceneWind", [*_controls(SCENE_UNIFORMS)]),
    }


def _file(declaration: str, lines: list[str]) -> str:
    body = indent("\n".join(lines), " " * 8)
    return f"namespace Assetgen\n{{\n    {declaration}\n    {{\n{body}\n    }}\n}}\n"


def _literal(value: float) -> str:
    return json.dumps(value) + "f" * isinstance(value, float)


def _controls(uniforms: tuple[Uniform, ...]) -> Iterator[str]:
    yield "[Header(\"Axes are the GLB's: its +X is Unity's -X\")]"
    yield from map(_field, uniforms)
    yield "\n/// <summary>Sets a control by its uniform's name. A colour is linear.</summary>"
    yield "public void SetControl(string uniform, Vector4 value)\n{"
    for each in uniforms:
        casts = {"float": "value.x", "int": "(int)value.x", "bool": "value.x != 0"}
        value = "((Color)value).gamma" if each.is_colour else casts.get(each.type, "value")
        yield f'    if (uniform == "{each.name}") {_name(each)} = {value};'
    yield "}\n\nvoid SendControls()\n{"
    for each in uniforms:
        value = _name(each) + ".linear" * each.is_colour + " ? 1 : 0" * (each.type == "bool")
        if each.low is not None and each.low > 0:
            # Shaders divide by such controls, and a script is not held to the range.
            value = f"Mathf.Max({value}, {_literal(float(each.low))})"
        kind = "Vector" if each.type.startswith("vec") else "Float"
        yield f'    Shader.SetGlobal{kind}("{each.name}", {value});'
    yield "}"


def _name(each: Uniform) -> str:
    return each.name.removeprefix(next((p for p in _UNPREFIXED if each.name.startswith(p)), "u_"))


def _field(each: Uniform) -> str:
    marks = f"Tooltip({json.dumps(each.help)})"
    if each.low is not None and each.high is not None:
        marks += f", Range({_literal(float(each.low))}, {_literal(float(each.high))})"
    if not each.type.startswith("vec"):
        return f"[{marks}] public {each.type} {_name(each)} = {_literal(each.default)};"
    kind, value = f"Vector{each.type[3:]}", np.array(each.default, float)
    if each.is_colour:
        kind, value[:3] = "Color", colours.to_srgb(value[:3])
    numbers = ", ".join(map(_literal, value.tolist()))
    return f"[{marks}] public {kind} {_name(each)} = new {kind}({numbers});"
