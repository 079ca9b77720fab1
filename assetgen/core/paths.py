"""Paths as users type them."""

import errno
import os
from pathlib import Path

from assetgen.core.errors import AssetgenError

OUTPUTS = "outputs"
_WINDOWS_LOOP = 1921  # ERROR_CANT_RESOLVE_FILENAME


def typed_path(path: os.PathLike[str] | str) -> Path:
    """A user's path with `~` expanded, which the shell does not do in `--out=~/game`."""
    # Path.expanduser raises for a name such as `~old`, which is no user's home.
    expanded = Path(os.path.expanduser(path))  # noqa: PTH111
    require_no_loop(expanded)
    return expanded


def relative_path(start: Path | str, end: Path | str) -> str:
    """The path from `start` to `end` with forward slashes. Across drives it is absolute."""
    try:
        return os.path.relpath(end, start).replace(os.sep, "/")
    except ValueError:
        return Path(end).as_posix()


def require_no_loop(path: Path) -> None:
    """Refuses a loop of symbolic links, at which `Path.resolve` raises and `exists` says no."""
    try:
        path.stat()
    except (OSError, ValueError) as error:
        if is_loop(error):
            raise AssetgenError(loop_message(path)) from None


def is_loop(error: BaseException) -> bool:
    return isinstance(error, OSError) and (
        error.errno == errno.ELOOP or getattr(error, "winerror", None) == _WINDOWS_LOOP
    )


def loop_message(path: Path | str) -> str:
    return f"{path} leads into a loop of links. Remove the link that points back at itself."
