"""What a command for one asset knows of libraries: their bundles' names, and what to say of one."""

import os
from pathlib import Path

import msgspec

from assetgen.authoring.project import RECIPES
from assetgen.bundle.manifest import FILE
from assetgen.core.errors import AssetgenError
from assetgen.core.paths import typed_path

_INDEX, _GALLERY = "index.json", "index.html"


class _Listed(msgspec.Struct, gc=False):
    name: str


class _Index(msgspec.Struct):
    """The little of a library's index that tells which bundles are its own."""

    assets: list[_Listed]


def listed_in(folder: Path) -> list[str]:
    """The names of a library's bundles. Any other folder has none."""
    try:
        text = (folder / _INDEX).read_text("utf-8-sig")
        return [each.name for each in msgspec.json.decode(text, type=_Index).assets]
    except (OSError, msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        return []


def folder_meant(target: Path | str) -> Path:
    """A library's index or gallery stands for its folder."""
    path = typed_path(target)
    is_front = path.name in (_INDEX, _GALLERY) and (path.parent / _INDEX).is_file()
    return path.parent if is_front else path


def require_one_asset(target: object) -> None:
    """Refuses a library or a folder of bundles, and says what to name in its place."""
    if not isinstance(target, str | Path) or (isinstance(target, str) and RECIPES.find(target)):
        return
    # It may be a recipe with its settings, which can be too long for a path.
    folder = folder_meant(target)
    if os.path.isdir(folder):  # noqa: PTH112
        if (folder / FILE).exists():
            return
        if names := listed_in(folder):
            raise AssetgenError(
                f"{folder} is a library. Name one of its bundles, such as {folder / names[0]}. "
                f"To see them all, open {folder / _GALLERY}."
            )
        if first := min(folder.glob(f"[!.]*/{FILE}"), default=None):
            raise AssetgenError(f"{folder} holds bundles. Name one, such as {first.parent}.")
    elif target == "starter" or (folder.suffix.lower() == ".toml" and "=" not in str(target)):
        raise AssetgenError(
            f"{target} is no recipe, model or bundle. If it lists a library's assets, build them "
            f"with `library {target}`, and then name a folder that it wrote."
        )
