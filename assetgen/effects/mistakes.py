"""Mistakes in a user's GLSL that can be found without compiling it."""

import re

from assetgen.core.errors import AssetgenError, unknown
from assetgen.effects.effect import Effect, Source
from assetgen.effects.shader import code_of
from assetgen.effects.uniforms import SHARED_UNIFORMS, uniforms_declared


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


def _declares(source: Source, name: str) -> bool:
    """Whether the name is one of the file's own variables or functions."""
    kinds = r"float|u?int|bool|void|[iub]?vec\d|mat\d|#define"
    return bool(re.search(rf"(?:{kinds})\s+{name}\b", code_of(source)))
