"""Finds and backs up obstacles: the user's files at paths where a command has to write."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from assetgen.bundle.storage.retries import patiently
from assetgen.core.errors import AssetgenError

# Unity and Godot both ignore a folder whose name starts with a dot.
KEPT = ".assetgen-replaced"
EDITED, NOT_OURS = "edited", "not written by assetgen"
INPUT = "an input of this command"


@dataclass(frozen=True)
class Obstacle:
    path: Path
    why: str
    forcible: bool = True
    """Whether `force` may replace it."""


def in_place_of(path: Path, why: str) -> Obstacle:
    """The obstacle for what is at `path`. Only a file can be copied, so only a file is forced."""
    if path.is_dir():
        return Obstacle(path, "it is a folder, where a file has to go", forcible=False)
    return Obstacle(path, why, forcible=path.is_file() or path.is_symlink())


def inputs_among(paths: Iterable[Path], inputs: Iterable[Path | str]) -> list[Obstacle]:
    """The `paths` that are also `inputs`, through any link and in any letter case."""
    read = {_identity(path) for path in inputs} - {None}
    return [
        Obstacle(path, INPUT, forcible=False) for path in paths if read and _identity(path) in read
    ]


def refuse(folder: Path, obstacles: Iterable[Obstacle], force: bool) -> None:
    """Raises one error that names every obstacle, unless `force` clears them all."""
    ranked = sorted(obstacles, key=lambda each: not each.forcible)
    found = {each.path: each for each in ranked}.values()
    if all(force and each.forcible for each in found):
        return
    named = [f"{each.path} ({each.why})" for each in found]
    if len(named) == 1:
        lines = [f"Writing into {folder} would overwrite {named[0]}."]
    else:
        lines = [f"Writing into {folder} would overwrite:", *(f"  {each}" for each in named)]
    if any(each.why == INPUT for each in found):
        lines.append(
            "Not even --force changes an input. Use a copy of it, or choose another --out."
        )
    if any(not each.forcible and each.why != INPUT for each in found):
        lines.append("Move what is not a plain file out of the way.")
    if not force and any(each.forcible for each in found):
        lines.append("Move what you want to keep, or pass --force, which keeps a copy of each.")
    raise AssetgenError("\n".join(lines))


def keep_copies(out: Path, obstacles: Iterable[Obstacle]) -> list[Path]:
    """Copies files from under `out` into its hidden folder, and returns the copies.

    A copy's place depends on its bytes, so it never replaces a different one.
    """
    return [_keep_copy(out, path) for path in dict.fromkeys(each.path for each in obstacles)]


def _keep_copy(out: Path, path: Path) -> Path:
    if dangling := not path.is_file():
        hashed = hashlib.sha256(os.fsencode(path.readlink()))
    else:
        with patiently(path, path.open, "rb") as file:
            hashed = hashlib.file_digest(file, "sha256")
    copy = out / KEPT / hashed.hexdigest()[:10] / path.relative_to(out)
    if os.path.lexists(copy):
        import filecmp

        if dangling or filecmp.cmp(path, copy, shallow=False):
            return copy
        # The earlier copy has been worked on since.
        taken, number = copy, 1
        while os.path.lexists(copy):
            number += 1
            copy = taken.with_stem(f"{taken.stem} {number}")
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(path, copy, follow_symlinks=not dangling)
    return copy


def _identity(path: Path | str) -> tuple[int, int] | str | None:
    try:
        found = Path(path).stat()
    except OSError:
        return None
    # Some network drives number no files.
    return (found.st_dev, found.st_ino) if found.st_ino else os.path.realpath(path).casefold()
