"""Keeps a copy of a bundle whose name is taken by something else, as by `rock.glb` from `rock`."""

import shutil
from pathlib import Path

from assetgen.bundle.manifest import DRESS, FILE, Manifest, Origin, digest
from assetgen.bundle.storage.obstacles import KEPT
from assetgen.core.errors import AssetgenError

# The parameters that say what a command was run on. The others only tune it.
_SUBJECTS = {
    "windmap": ("mesh",),
    "apply": ("effect", "mesh", "bundle"),
    DRESS: ("level", "rules"),
}


def is_displaced(earlier: Origin, later: Origin) -> bool:
    return _subject(earlier) != _subject(later)


def keep_whole(folder: Path, earlier: Manifest) -> Path:
    """Copies the bundle to a place that depends on its contents, and returns that."""
    copy = folder.parent / KEPT / digest(FILE, earlier.encode())[:10] / folder.name
    try:
        for name in (*earlier.files, FILE):
            # A file that is there has been worked on since, or is the same.
            if (folder / name).is_file() and not (copy / name).exists():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(folder / name, copy / name)
    except OSError as error:
        raise AssetgenError(f"Cannot keep a copy of {folder}: {error}.") from error
    return copy


def described(origin: Origin) -> str:
    return " ".join(_subject(origin))


def _subject(origin: Origin) -> list[str]:
    words = (origin.parameters.get(key) for key in _SUBJECTS.get(origin.recipe, ()))
    # A level that is a recipe has its settings in brackets.
    return [origin.recipe, *(str(word).partition("(")[0] for word in words if word)]
