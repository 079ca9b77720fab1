"""Mistakes in a user's GLSL that can be found without compiling it."""

import re

from assetgen.core.errors import AssetgenError, unknown
from assetgen.effects.effect import Effect, Source
from assetgen.effects.shader import code_of, has_stage
from assetgen.effects.uniforms import SHARED_UNIFORMS, uniforms_declared

_STAGE_PARAMETERS = {
    "vertex": r"inout\s+Vertex\s+\w+",
    "surface": r"Fragment\s+\w+\s*,\s*inout\s+Surface\s+\w+",
}
# GLSL that the preview draws and that HLSL lacks, with what to write instead.
_NOT_HLSL = {
    r"\bvec[234]\s*\(\s*[-+]?[\d.][\w.+-]*\s*\)": "Give each component, as in vec2(0.5, 0.5).",
    r"\bmod(?=\s*\()": "Write a - b * floor(a / b).",
    r"\b(?:mat|[iub]vec)[234]\b": "Keep to vec2, vec3 and vec4.",
}


class ShaderError(AssetgenError):
    """GLSL that cannot be drawn with."""


def error_at(source: Source, index: int, message: str, first: int = 1) -> ShaderError:
    """Names the file and the line, and quotes the line. `first` is the number of line 0."""
    lines = source.text.split("\n")
    quoted = lines[min(index, len(lines) - 1)].strip()
    place = f"{source.path or source.name}, line {first + index}"
    return ShaderError(f"{place}: {message}\n    {quoted}")


def require_known_uniforms(effect: type[Effect]) -> None:
    """A user's GLSL may read only what every engine declares, and not the preview's own."""
    known = {each.name for each in (*uniforms_declared(effect), *SHARED_UNIFORMS)}
    for source in effect.sources():
        for index, line in enumerate(code_of(source).split("\n")):
            if re.search(r"\buniform\b", line):
                advice = "Declare a control or a slot in effect.py, and not a uniform here."
                raise error_at(source, index, advice)
            for name in re.findall(r"(?<![.\w])u_\w+", line):
                if name not in known and not _declares(source, name):
                    raise error_at(source, index, str(unknown("uniform", name, known)))


def require_named_stages(effect: type[Effect]) -> None:
    """A stage under another name would compile, and never run."""
    code = "\n".join(map(code_of, effect.sources()))
    for stage, parameters in _STAGE_PARAMETERS.items():
        for source in () if has_stage(effect, stage) else effect.sources():
            for found in re.finditer(rf"\bvoid\s+(\w+)\s*\(\s*{parameters}\s*\)", code_of(source)):
                if len(re.findall(rf"\b{found[1]}\b", code)) == 1:
                    advice = f"Nothing calls {found[1]}. Name the stage {effect.group}_{stage}."
                    raise _error_in(source, found, advice)


def require_hlsl(source: Source) -> None:
    """Refuses the usual GLSL that would first fail in the engine's editor. It is no compiler."""
    for pattern, advice in _NOT_HLSL.items():
        if found := re.search(pattern, code_of(source)):
            raise _error_in(source, found, f"HLSL, which Unity needs, has no {found[0]}. {advice}")


def _error_in(source: Source, found: re.Match[str], message: str) -> ShaderError:
    return error_at(source, found.string.count("\n", 0, found.start()), message)


def _declares(source: Source, name: str) -> bool:
    """Whether the name is one of the file's own variables or functions."""
    kinds = r"float|u?int|bool|void|[iub]?vec\d|mat\d|#define"
    return bool(re.search(rf"(?:{kinds})\s+{name}\b", code_of(source)))
