"""Commands as words, so that what the viewer runs is what it prints."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence

from assetgen.authoring.settings import Settings
from assetgen.errors import AssetgenError
from assetgen.parameters import as_typed


def options(seed: int | None, settings: Settings) -> list[str]:
    words = [] if seed is None else ["--seed", str(seed)]
    for key, value in settings.items():
        words += ["--set", f"{key}={as_typed(value)}"]
    return words


def quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def run(words: Sequence[str], capture: bool = True) -> str:
    """In a process of its own, which has its own GL context. Returns what it printed."""
    done = subprocess.run(
        [sys.executable, "-m", "assetgen", *words],
        stdout=subprocess.PIPE if capture else None,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    )
    if done.returncode:
        raise AssetgenError(done.stderr.strip() or f"{words[0]} ended with {done.returncode}.")
    return (done.stdout or "").strip()
