"""Runs the command that the viewer prints."""

import os
import subprocess
import sys
from collections.abc import Sequence

from assetgen.core.errors import AssetgenError


def run(words: Sequence[str], capture: bool = True) -> str:
    """Runs a command in a new process, with its own GL context, and returns what it printed."""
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
