"""three.js: an ES module, and for each bundle its description and an example page."""

import html
from dataclasses import asdict
from pathlib import Path
from string import Template
from urllib.parse import quote

import msgspec

from assetgen.asset.detail import POLICY
from assetgen.bundle.compact import ANIMATION, MESHOPT, NO_VERTEX_COLOURS, POOLED, WEBP
from assetgen.bundle.pack import Packed
from assetgen.effects import ENGINE_LOOP_SECONDS
from assetgen.effects.attributes import CHANNELS
from assetgen.effects.uniforms import SHARED_UNIFORMS, WIND_TRAVEL, Uniform
from assetgen.engines.three.description import FORMAT, described
from assetgen.engines.three.shaders import chunks_literal
from assetgen.engines.walking import WALKER

ACCEPTS = {WEBP, MESHOPT, POOLED, NO_VERTEX_COLOURS, ANIMATION}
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
    """Our constants and GLSL as a script, which any bundler takes without a plug-in."""
    controls = [
        {
            "group": each.group,
            "name": each.name.removeprefix(f"u_{each.group}_"),
            "uniform": each.name,
            "usual": each.default if isinstance(each, Uniform) else None,
        }
        for each in SHARED_UNIFORMS
        if each.scene_wide and each is not WIND_TRAVEL
    ]
    constants = {
        "FORMAT": FORMAT,
        "LOOP_SECONDS": ENGINE_LOOP_SECONDS,
        "DATA_SETS": CHANNELS // 2,
        "POLICY": asdict(POLICY),
        "WALKER": asdict(WALKER),
        "SCENE_CONTROLS": controls,
    }
    lines = [
        "// Written by assetgen from the effects' shared sources.",
        *(f"export const {k} = {msgspec.json.encode(v).decode()};" for k, v in constants.items()),
        f"export const CHUNKS = {chunks_literal()};\n",
    ]
    return "\n".join(lines)
