"""Turns a mistake in GLSL into an error that names the file and line, and quotes the line."""

import re
from bisect import bisect_right
from itertools import accumulate

from assetgen.effects.effect import Source
from assetgen.effects.mistakes import ShaderError, error_at
from assetgen.effects.shader import Shader, code_of
from assetgen.renderer.sources import Piece

_LOG_LINES = (
    r"^\d+:(\d+)\(\d+\): (?:preprocessor )?error: (.*)",  # Mesa
    r"^\d+\((\d+)\) ?: (?:fatal )?error \w+: (.*)",  # NVIDIA
    r"^ERROR: \d+:(\d+): (?:error\(#\d+\) )?(.*)",  # AMD, Apple, and Intel on Windows
)
_COMPLAINT = re.compile("|".join(_LOG_LINES), re.MULTILINE)


def numbered(pieces: list[Piece], version: int = 410) -> str:
    """The text to compile, without comments.

    Lines are numbered straight through, so that a line's number alone tells its file.
    """
    runs = zip(_first_lines(pieces), pieces, strict=True)
    lines = "".join(f"#line {n}\n{code_of(s)}\n" for n, (s, _) in runs)
    return f"#version {version} core\n{lines}"


def compile_error(log: str, pieces: list[Piece]) -> ShaderError:
    """The error for the driver's first complaint. The others mostly follow from that one."""
    if not (found := _COMPLAINT.search(log)):
        return ShaderError(f"A shader does not compile: {log.strip()}")
    number, message = (each for each in found.groups() if each is not None)
    firsts = _first_lines(pieces)
    index = max(bisect_right(firsts, int(number)) - 1, 0)
    source, first = pieces[index]
    line = int(number) - firsts[index]
    # What an effect's file leaves unfinished is only noticed in the code after it.
    for earlier, _ in reversed(pieces[:index]):
        code = code_of(earlier).rstrip()
        if _is_users(earlier) and code:
            if code.count("{") > code.count("}"):
                return error_at(earlier, code.count("\n"), "A { is never closed.")
            if not source.path:
                return error_at(earlier, code.count("\n"), f"After the end of this file: {message}")
    return error_at(source, line, message.strip(), first)


def link_error(log: str, shader: Shader | None) -> ShaderError:
    """Linkers name no line, so this names the files of the user's effects."""
    files = ", ".join(each.path or each.name for each in _users_sources(shader)) or "A shader"
    return ShaderError(f"{files} does not link: {log.strip()}")


def _users_sources(shader: Shader | None) -> list[Source]:
    effects = shader.effects if shader else ()
    return [source for effect in effects for source in effect.own_sources or ()]


def _is_users(source: Source) -> bool:
    return source.name.startswith("effects/") and source.name.count("/") == 2


def _first_lines(pieces: list[Piece]) -> list[int]:
    return [*accumulate((s.text.count("\n") + 1 for s, _ in pieces[:-1]), initial=1)]
