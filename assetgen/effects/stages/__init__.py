"""A stage is an effect's whole vertex or fragment work, up to lighting.

A shader is, in this order: the uniforms, `maths_source`, the engine's hooks, `stage_source`, and
its own entry points. Stages include nothing, since Godot includes only its own kind of file.
"""

import re
from pathlib import Path

from assetgen.effects.uniforms import SAMPLERS, UNIFORMS, Sampler, Uniform

FOLDER = Path(__file__).parent

# The maths that each calls. Only vertex stages are free of derivatives.
VERTEX_STAGES = {"plant": ("wind", "push"), "field": ("field",), "water_vertex": ("water",)}
STAGES = VERTEX_STAGES | {
    "foliage": ("foliage",),
    "water_surface": ("water",),
    "grid": ("grid",),
    "coverage": ("coverage",),
}
_HELPERS = {"coverage": ("bump",)}


def maths_files(*stages: str) -> list[Path]:
    names = dict.fromkeys(name for stage in stages for name in STAGES[stage])
    return [FOLDER.parent / f"{name}.glsl" for name in names]


def stage_files(*stages: str) -> list[Path]:
    names = dict.fromkeys(name for stage in stages for name in (*_HELPERS.get(stage, ()), stage))
    return [FOLDER / f"{name}.glsl" for name in names]


def maths_source(*stages: str) -> str:
    return "\n".join(file.read_text("utf-8") for file in maths_files(*stages))


def stage_source(*stages: str) -> str:
    return "\n".join(file.read_text("utf-8") for file in stage_files(*stages))


def read_by(*stages: str) -> tuple[Uniform | Sampler, ...]:
    """What a shader with these stages has to declare."""
    words = set(re.findall(r"\bu_\w+", stage_source(*stages)))
    known: tuple[Uniform | Sampler, ...] = (*UNIFORMS, *SAMPLERS)
    return tuple(each for each in known if each.name in words)
