"""`index.json`: the bundles of a library."""

from pathlib import Path
from typing import Any

import msgspec

from assetgen.bundle.manifest import Inside
from assetgen.errors import AssetgenError

FILE = "index.json"
FORMAT = 1


class Entry(msgspec.Struct, kw_only=True, gc=False):
    """Paths are relative to the library, with forward slashes."""

    name: Inside
    """Also the bundle's folder."""
    recipe: str
    seed: int
    parameters: dict[str, Any]
    """The settings that the library gave; the bundle's manifest has the defaults too."""
    triangles: int
    command: str
    """Rebuilds it, from the folder of the library's file."""
    instances: int = 0
    model: Inside | None = None
    texture: Inside | None = None
    """The first one."""
    thumbnail: Inside | None = None
    preview: Inside | None = None
    loop: Inside | None = None
    digest: str = ""
    """Changes whenever a file of the bundle does."""


class Index(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    assets: list[Entry]


def is_library(folder: Path) -> bool:
    return (folder / FILE).is_file()


def read_index(folder: Path) -> Index:
    path = folder / FILE
    if not is_library(folder):
        raise AssetgenError(f"{folder} is not a library: it has no {FILE}.")
    try:
        index = msgspec.json.decode(path.read_text("utf-8-sig"), type=Index)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise AssetgenError(f"{path} is damaged or is not assetgen's: {error}") from error
    if index.format != FORMAT:
        raise AssetgenError(f"{path} has format {index.format}, not {FORMAT}. Upgrade assetgen.")
    return index
