"""The scripts and scenes of the shared folder, with those that come from our declarations."""

import re
from dataclasses import asdict, fields
from functools import cache
from pathlib import Path
from string import Template

from assetgen.asset.detail import POLICY
from assetgen.asset.sky import SKY_UNIFORMS
from assetgen.effects import Push
from assetgen.effects.push.effect import Interactor
from assetgen.effects.uniforms import SCENE_UNIFORMS, Uniform
from assetgen.engines.godot.text import uniform_value, written
from assetgen.engines.walking import WALKER

_HERE = Path(__file__).parent


def shared_scripts() -> dict[str, bytes]:
    files = {file.name: file.read_bytes() for file in (_HERE / "project").iterdir()}
    return files | {"wind.gd": wind_script(SCENE_UNIFORMS).encode(), "policy.gd": _policy()}


@cache
def needed_by(script: str) -> list[str]:
    """The scripts that this one preloads, and those that they do."""
    file = _HERE / "project" / script
    direct = re.findall(r'preload\("(.+?)"\)', file.read_text("utf-8")) if file.is_file() else []
    return sorted({*direct}.union(*map(needed_by, direct)))


def wind_script(uniforms: tuple[Uniform, ...]) -> str:
    """The `Wind` node has a property for each scene-wide control that an interactor lacks."""
    elsewhere = {f"u_{Push.group}_{each.name}" for each in fields(Interactor)}
    properties: dict[str, Uniform] = {}
    for each in (each for each in uniforms if each.name not in elsewhere):
        short = each.name.removeprefix(f"u_{each.group}_")
        properties[f"{each.group}_{short}" if short in properties else short] = each
    return Template((_HERE / "templates/wind.gd").read_text("utf-8")).substitute(
        properties="\n".join(_exported(name, each) for name, each in properties.items()),
        values="\n".join(f'\t\t"{each.name}": {name},' for name, each in properties.items()),
    )


def _exported(name: str, uniform: Uniform) -> str:
    export = "@export"
    if uniform.low is not None and uniform.high is not None:
        export += f"_range({uniform.low}, {uniform.high})"
    default = written(uniform_value(uniform, uniform.default))
    return f"## {uniform.help}\n{export} var {name} := {default}"


def _policy() -> bytes:
    lines = ["extends RefCounted", "## The numbers that the preview and every engine share.", ""]
    lines += [f"const {name.upper()} = {written(value)}" for name, value in asdict(POLICY).items()]
    usual = {each.name: uniform_value(each, each.default) for each in SCENE_UNIFORMS}
    lines += ["const USUAL_WEATHER = " + written(usual)]
    lines += ["const WALKER = " + written(asdict(WALKER))]
    lines += ["const SKY_UNIFORMS = " + written([*SKY_UNIFORMS])]
    return "\n".join([*lines, ""]).encode()
