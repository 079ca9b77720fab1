"""Commands as words, so that what is run is what is printed."""

import os
import shlex
import subprocess
from collections.abc import Sequence

from assetgen.authoring.settings import Settings
from assetgen.parameters import as_typed


def options(seed: int | None, settings: Settings) -> list[str]:
    words = [] if seed is None else ["--seed", str(seed)]
    for key, value in settings.items():
        words += ["--set", f"{key}={as_typed(value)}"]
    return words


def quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
