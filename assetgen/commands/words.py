"""Commands as words, so that what is run is what is printed."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from assetgen.authoring.settings import Settings
from assetgen.bundle.manifest import Origin
from assetgen.parameters import as_typed


def options(seed: int | None, settings: Settings) -> list[str]:
    words = [] if seed is None else ["--seed", str(seed)]
    for key, value in settings.items():
        words += ["--set", f"{key}={as_typed(value)}"]
    return words


def windmap_words(
    origin: Origin, windmap_set: int, settings: Settings, name: str, out: Path
) -> list[str]:
    """To be run in the mesh's folder, since a bundle keeps only its name."""
    made = origin.parameters
    words = ["windmap", made["mesh"], "--mode", made["mode"], "--up", made["up"]]
    words += [word for each in made["hanging"] for word in ("--hanging", each)]
    words += options(None, {**origin.effects, **settings, "windmap_set": windmap_set})
    return [*words, "--name", name, "--out", str(out)]


def quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
