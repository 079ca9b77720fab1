"""three.js: an ES module, and for each bundle its description and an example page."""

import html
import re
from pathlib import Path
from string import Template
from urllib.parse import quote

import msgspec

from assetgen.bundle.pack import Packed
from assetgen.effects import ENGINE_LOOP_SECONDS, Push, SceneWind
from assetgen.effects.push.effect import MAX_INTERACTORS
from assetgen.effects.stages import STAGES, maths_source, read_by, stage_source
from assetgen.effects.uniforms import glsl_declarations
from assetgen.engines.three.description import described

_FOLDER = Path(__file__).parent


def shared_files() -> dict[str, bytes]:
    scripts = {file.name: file.read_bytes() for file in sorted(_FOLDER.glob("module/*.js"))}
    return scripts | {"shaders.js": _shaders_module().encode()}


def asset_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    page = Template((_FOLDER / "example.html").read_text("utf-8")).substitute(
        title=html.escape(packed.manifest.name), shared=quote(shared_path)
    )
    return {"three.json": msgspec.json.encode(described(packed)), "three.html": page.encode()}


def _shaders_module() -> str:
    """GLSL as a script, which any bundler takes without a plug-in."""
    chunks = {file.stem: file.read_text("utf-8") for file in sorted(_FOLDER.glob("glsl/*.glsl"))}
    chunks["plant"] = f"#define MAX_INTERACTORS {MAX_INTERACTORS}\n{chunks['plant']}"
    for stage in STAGES:
        chunks[f"{stage}_maths"] = glsl_declarations(read_by(stage)) + maths_source(stage)
        chunks[f"{stage}_stage"] = stage_source(stage)
    constants = {
        "LOOP_SECONDS": ENGINE_LOOP_SECONDS,
        "MAX_INTERACTORS": MAX_INTERACTORS,
        "DEFAULTS": {"wind": SceneWind(), "push": Push()},
    }
    lines = [
        "// Written by assetgen from the effects' shared sources.",
        *(f"export const {k} = {msgspec.json.encode(v).decode()};" for k, v in constants.items()),
        "export const CHUNKS = {",
        *(f'"assetgen/{name}": {_literal(text)},' for name, text in chunks.items()),
        "};\n",
    ]
    return "\n".join(lines)


def _literal(text: str) -> str:
    return "`\n" + re.sub(r"[`$\\]", r"\\\g<0>", text) + "`"
