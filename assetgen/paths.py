"""Paths as users type them."""

import os
from pathlib import Path


def typed_path(path: os.PathLike[str] | str) -> Path:
    """Expands `~`, which the shell leaves alone in `--out=~/game`."""
    # Path.expanduser raises for a name such as `~old`, which is no user's home.
    return Path(os.path.expanduser(path))  # noqa: PTH111
