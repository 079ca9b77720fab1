"""GLSL for three.js. The module holds ours, and a bundle's description holds a user's."""

import re
from pathlib import Path
from typing import Any

from assetgen.effects.effect import STOCK_FOLDER, Source, stock_sources
from assetgen.effects.push.effect import MAX_INTERACTORS
from assetgen.effects.shader import Shader, Stage, code_of, interface
from assetgen.effects.uniforms import glsl_declarations
from assetgen.engines.sky import sky_functions

_FOLDER = Path(__file__).with_name("glsl")


def chunks_literal() -> str:
    """All our GLSL as a JavaScript object, by the names that three's `#include` takes."""
    chunks = {
        file.relative_to(_FOLDER).with_suffix("").as_posix(): file.read_text("utf-8")
        for file in _FOLDER.rglob("*.glsl")
    }
    chunks["push_hooks"] = f"#define MAX_INTERACTORS {MAX_INTERACTORS}\n{chunks['push_hooks']}"
    # Two of three's chunks come to hold it.
    chunks["light/sky"] = f"#ifndef ASSETGEN_SKY\n#define ASSETGEN_SKY\n{sky_functions()}#endif\n"
    chunks |= {f"effects/{name}": text for name, text in _stock_texts().items()}
    lines = (f'"assetgen/{name}": {_literal(chunks[name])},\n' for name in sorted(chunks))
    return f"{{\n{''.join(lines)}}}"


def described_shader(shader: Shader) -> dict[str, Any]:
    """Its render state, and for each stage the code before and after the hooks."""
    stock = _stock_texts()

    def code(sources: list[Source]) -> str:
        return "\n".join(
            f"#include <assetgen/effects/{each.name}>"
            if stock.get(each.name) == each.text
            else code_of(each)
            for each in sources
        )

    def stage(name: Stage) -> tuple[str, str]:
        return code(shader.before_hooks(name)), code(shader.after_hooks(name))

    return {
        "lighting": shader.lighting,
        "blend": shader.blend,
        "cut_out": shader.cut_out,
        "reads_scene": shader.reads_scene,
        "has_wind": shader.has_wind,
        "uniforms": glsl_declarations(shader.uniforms),
        "vertex": stage("vertex"),
        "fragment": stage("fragment"),
    }


def _stock_texts() -> dict[str, str]:
    folders = {file.parent.name for file in STOCK_FOLDER.glob("*/*.glsl")}
    sources = (*(each for folder in folders for each in stock_sources(folder)), interface())
    return {each.name: each.text for each in sources}


def _literal(text: str) -> str:
    return "`\n" + re.sub(r"[`$\\]", r"\\\g<0>", text) + "`"
