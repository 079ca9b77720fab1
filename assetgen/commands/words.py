"""Commands as words, so that what is run is what is printed."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from assetgen.authoring.settings import Settings
from assetgen.bundle.manifest import Origin
from assetgen.core.parameters import as_typed

_BARE = re.compile(r"--[a-z-]+|(?!-)[\w+=.:/\\-]+")
# What must stand outside double quotes, with a quote after it. That keeps $, % and ! from starting
# a variable's name, and backslashes from escaping a quote.
_OUTSIDE = re.compile(r"(\\*[$%!]|\\+\Z)")
_BARE_START = re.compile(r"(?:[\w.:/\\]*\w)?")
# No spelling of these means the same in both shells.
_ONLY_VERBATIM = re.compile(r'[`"\u201c-\u201e]|\A\Z')


def options(seed: int | None, settings: Settings) -> list[str]:
    words = [] if seed is None else ["--seed", str(seed)]
    for key, value in settings.items():
        words += ["--set", f"{key}={as_typed(value)}"]
    return words


def own_model_words(
    folder: Path, origin: Origin, windmap_set: int, settings: Settings, out: Path
) -> list[str]:
    """`windmap` or `apply` for the bundle in `folder`, which keeps only the name of its input.

    So a model is looked for in the working folder, and a bundle beside this one.
    """
    made = origin.parameters
    if origin.recipe == "apply":
        below = made.get("bundle") and os.path.normpath(folder / ".." / str(made["bundle"]))
        words = ["apply", made["effect"], below or made["mesh"]]
    else:
        words = ["windmap", made["mesh"], "--mode", made["mode"]]
    return words + _rest(folder, origin, None, {**settings, "windmap_set": windmap_set}, out)


def located(folder: Path, made: dict[str, Any], key: str) -> str:
    """A dressed bundle's `level` or `rules`, as it would be typed here."""
    path = made.get(f"{key}_path")
    return os.path.normpath(folder.resolve() / str(path)) if path else str(made.get(key))


def dress_words(
    folder: Path, origin: Origin, windmap_set: int, settings: Settings, out: Path
) -> list[str]:
    made = origin.parameters
    words = ["dress", located(folder, made, "level"), "--rules", located(folder, made, "rules")]
    return words + _rest(folder, origin, origin.seed, {**settings, "windmap_set": windmap_set}, out)


def _rest(
    folder: Path, origin: Origin, seed: int | None, settings: Settings, out: Path
) -> list[str]:
    """The options that every command for a user's model takes alike."""
    made = origin.parameters
    words = ["--up", made["up"]] if made["up"] else []
    words += ["--scale", str(made["scale"])] if made.get("scale", 1) != 1 else []
    for option in ("hanging", "still", "on", "avoid"):
        words += [word for each in made.get(option, ()) for word in (f"--{option}", each)]
    words += options(seed, {**origin.effects, **settings})
    return [*words, "--name", folder.resolve().name, "--out", str(out)]


def quoted(words: Sequence[str]) -> str:
    """The words that follow a program's name, for this system's shells."""
    return quoted_for_windows(words) if os.name == "nt" else shlex.join(words)


def quoted_for_windows(words: Sequence[str]) -> str:
    """One line that means the same in cmd and in PowerShell.

    Where there is no such line it starts with `--%`, after which Windows PowerShell reads as cmd
    does. cmd passes that word on, and our commands drop it.
    """
    # No command can hold a line break, and pasting one would run the rest by itself.
    words = [re.sub(r"[\r\n]+", " ", word) for word in words]
    line = list(map(_quoted_word, words))
    # PowerShell ends a word that starts with a quote at the next one.
    split = any(word.startswith('"') and '"' in word[1:-1] for word in line)
    verbatim = split or any(map(_ONLY_VERBATIM.search, words))
    return " ".join(["--%"] * verbatim + line)


def _quoted_word(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    if not _OUTSIDE.search(word):
        return _in_quotes(word)
    start = _BARE_START.match(word)[0]  # type: ignore[index]
    pieces = _OUTSIDE.split(word.removeprefix(start))
    pieces[::2] = map(_in_quotes, pieces[::2])
    first, last = pieces[0] == '""', pieces[-1] == '""' and word.endswith("\\")
    return start + "".join(pieces[first : len(pieces) - last])


def _in_quotes(text: str) -> str:
    """Unlike a backslash before a quote, doubling it leaves cmd inside the quotes."""
    return '"{}"'.format(re.sub(r'(\\*)"', r'\1\1""', text))
