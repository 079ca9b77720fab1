"""Puts a shader's files in order: a template from `shaders`, its includes, and the effects.

`#include "NAME"` takes a file of that folder, or with `effects/` in front one of a stock effect.
`#include <NAME>` takes generated code.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from assetgen.asset.sky import SKY_OF_UNIFORMS
from assetgen.effects.effect import STOCK_FOLDER, Source, read_source
from assetgen.effects.shader import Shader, Stage, common
from assetgen.effects.uniforms import SHARED_UNIFORMS, Sampler, glsl_declarations, uniforms_declared
from assetgen.renderer import blocks
from assetgen.renderer.view import GENERAL_MODES

FOLDER = Path(__file__).with_name("shaders")

_INCLUDE = re.compile(r'^#include (?:"(.+)"|<(\w+)>)$', re.MULTILINE)
_STAGES: dict[str, Stage] = {".vert": "vertex", ".frag": "fragment", ".comp": "both"}
_BLOCKS = {"frame": blocks.FRAME, "field": blocks.FIELD, "footprints": blocks.FOOTPRINTS}
# Software GL runs both sides of a branch, so the usual light's shaders are made without these.
_BROAD_DAY = re.sub(r"u_light_(night|lowness|mist_density)", "0.0", SKY_OF_UNIFORMS)

Piece = tuple[Source, int]
"""A run of a file's lines, and the number of the first of them."""


def samplers_of(shader: Shader) -> tuple[Sampler, ...]:
    """The samplers that a material gives textures to."""
    own = (each for effect in shader.effects for each in uniforms_declared(effect))
    samplers = (each for each in (*own, *SHARED_UNIFORMS) if isinstance(each, Sampler))
    return tuple(each for each in samplers if not each.scene_wide)


def assembled(template: str, defines: tuple[str, ...], shader: Shader | None) -> list[Piece]:
    modes = (f"MODE_{mode.upper()} {n}" for n, mode in enumerate((*GENERAL_MODES, "probe")))
    generated = {name: _generated(block.glsl) for name, block in _BLOCKS.items()}
    shared = tuple(u for u in SHARED_UNIFORMS if isinstance(u, Sampler) and u.scene_wide)
    generated["frame"] += _generated(glsl_declarations(shared))
    if shader:
        lit_by_vertex = "LIT_BY_VERTEX" in defines or "CROWN" in defines
        generated |= _effects(shader, Path(template).suffix, lit_by_vertex)
    sky = _BROAD_DAY if "BROAD_DAY" in defines else SKY_OF_UNIFORMS
    constants = (f"SKY {sky}", f"MOST_CASCADES {blocks.MOST_CASCADES}")
    (header,) = _generated("".join(f"#define {each}\n" for each in (*modes, *constants, *defines)))
    return [(header, 1), *_expanded(template, generated, set())]


def _effects(shader: Shader, suffix: str, lit_by_vertex: bool) -> dict[str, list[Source]]:
    shades_vertices = suffix == ".vert" and lit_by_vertex
    stage = "both" if shades_vertices else _STAGES[suffix]
    declarations = blocks.material_block(shader).glsl + glsl_declarations(samplers_of(shader))
    return {
        "material": _generated(declarations),
        "before_hooks": shader.before_hooks(stage),
        "after_hooks": [common("vertex_only")] * shades_vertices + shader.after_hooks(stage),
    }


def _generated(text: str) -> list[Source]:
    return [Source("generated code", text)]


def _expanded(name: str, generated: Mapping[str, list[Source]], seen: set[str]) -> Iterator[Piece]:
    if name in seen:
        return
    seen.add(name)
    folder = STOCK_FOLDER.parent if name.startswith("effects/") else FOLDER
    source, done = read_source(name, folder / name), 0
    for include in (*_INCLUDE.finditer(source.text), None):
        text = source.text[done : include.start() if include else None]
        yield source._replace(text=text), 1 + source.text.count("\n", 0, done)
        if include:
            done = include.end()
            if include[1]:
                yield from _expanded(include[1], generated, seen)
            elif include[0] not in seen:
                seen.add(include[0])
                yield from ((each, 1) for each in generated[include[2]])
