"""The package's generated shader files: the shared maths, and a ShaderLab file for each surface."""

from pathlib import Path
from string import Template
from textwrap import indent

import numpy as np

from assetgen.core import colours
from assetgen.effects import ENGINE_LOOP_SECONDS, SURFACES
from assetgen.effects.stages import STAGES, maths_files, maths_source, read_by, stage_source
from assetgen.effects.uniforms import SAMPLERS, UNIFORMS, Sampler, Uniform

_FOLDER = Path(__file__).parent
_SURFACE_STAGES = {"plain": (), "water": ("water_vertex", "water_surface")}
_EMPTY = {
    (1, 1, 1): "white",
    (0, 0, 0): "black",
    (0.5, 0.5, 0.5): "linearGrey",
    (0.5, 0.5, 1): "bump",
}
_SWITCHES = (
    Uniform("_Sways", "", "bool", False, "The mesh has wind data"),
    Uniform("_WindmapSet", "", "int", 1, "The UV set of the wind weight", 1, 2),
    Uniform("_Layered", "", "bool", False, "The mesh has six sets of wind data"),
    Uniform("_VertexTint", "", "bool", False, "Vertex colours are a tint"),
)
_STATES = """\
[Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
[HideInInspector] _SrcBlend ("", Float) = 1
[HideInInspector] _DstBlend ("", Float) = 0
[HideInInspector] _ZWrite ("", Float) = 1"""
_VARIANTS = """\
#pragma target 3.5
#pragma target 4.5 ASSETGEN_FIELD
#pragma multi_compile_local_vertex _ ASSETGEN_FIELD
#pragma multi_compile_instancing"""


def shader_files() -> dict[str, str]:
    effects = maths_files(*STAGES)[0].parent
    scene = [each for each in read_by("plant") if each.scene_wide]
    files = {
        "Prelude.hlsl": (effects / "prelude.hlsl").read_text("utf-8"),
        "Maths.hlsl": maths_source(*STAGES),
        "Scene.hlsl": "".join(map(_declaration, scene))
        + f"static const float AssetgenPeriod = {ENGINE_LOOP_SECONDS};\n",
        "GraphControls.hlsl": "".join(
            f"static float {each.name} = {each.default:f};\n"
            for each in read_by("plant")
            if isinstance(each, Uniform) and not each.scene_wide
        ),
        "Stages/bump.hlsl": (effects / "stages/bump.glsl").read_text("utf-8"),
    }
    files |= {f"Stages/{stage}.hlsl": stage_source(stage) for stage in STAGES}
    return files | {f"{each.group.title()}.shader": _shader(each.group) for each in SURFACES}


def _shader(group: str) -> str:
    stages = _SURFACE_STAGES.get(group, (group,))
    own = [each for each in read_by(*stages, "plant") if not each.scene_wide]
    if group == "plain":
        own = [each for each in UNIFORMS if each.group == group] + own
        own += [each for each in SAMPLERS if not each.group]
    own.sort(key=lambda each: each.group == "wind")
    numbers = [each for each in (*own, *_SWITCHES) if isinstance(each, Uniform)]
    samplers = [each for each in own if isinstance(each, Sampler)]
    declarations = "".join(
        ["CBUFFER_START(UnityPerMaterial)\n", *map(_declaration, numbers), "CBUFFER_END\n"]
        + [_declaration(each) for each in samplers]
    )
    variants = indent(_VARIANTS, " " * 12)
    # Water reads the depth texture, so it must stay out of it.
    water = group == "water"
    blocks = {
        "properties": "\n".join([*map(_property, samplers), *map(_property, numbers), _STATES]),
        "declarations": declarations.rstrip(),
        "stages": "\n".join(f'#include "Stages/{stage}.hlsl"' for stage in stages),
    }
    return _template("surface").substitute(
        {name: indent(text, " " * 8) for name, text in blocks.items()},
        name=group.title(),
        define=group.upper(),
        queue={"water": "Transparent-100", "foliage": "AlphaTest"}.get(group, "Geometry"),
        variants=variants,
        depth_passes="" if water else _template("depth_passes").substitute(variants=variants),
    )


def _template(name: str) -> Template:
    return Template((_FOLDER / f"{name}.shader").read_text("utf-8"))


def _declaration(each: Uniform | Sampler) -> str:
    if isinstance(each, Sampler):
        return f"Texture2D {each.name}; SamplerState sampler{each.name};\n"
    # A material stores every number as a float.
    return f"float{each.type[3:] if each.type.startswith('vec') else ''} {each.name};\n"


def _property(each: Uniform | Sampler) -> str:
    start = f'{each.name} ("{each.name.removeprefix("u_").replace("_", " ").strip()}"'
    if isinstance(each, Sampler):
        return f'[NoScaleOffset] {start}, 2D) = "{_EMPTY[each.empty]}" {{}}'
    if each.type.startswith("vec"):
        value = np.pad(np.array(each.default, float), (0, 4 - len(each.default)))
        if each.is_colour:
            value[:3] = colours.to_srgb(value[:3])
        numbers = ", ".join(f"{number:.4f}" for number in value)
        return f"{start}, {'Color' if each.is_colour else 'Vector'}) = ({numbers})"
    ranged = each.low is not None and each.high is not None
    kind = f"Range({each.low:f}, {each.high:f})" if ranged else "Float"
    drawer = {"bool": "[ToggleUI] ", "int": "[IntRange] " * ranged}.get(each.type, "")
    return f"{drawer}{start}, {kind}) = {each.default:f}"
