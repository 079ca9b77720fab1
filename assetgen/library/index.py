"""`index.json`: the bundles of a library."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from assetgen.bundle.manifest import Inside, Manifest, digest, digest_on_disk
from assetgen.bundle.store import replace_file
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
    """At full detail, with every instance."""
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


def write_index(folder: Path, index: Index) -> None:
    """One asset a line, for diffs. An equal file is left alone, so that engines do not reimport."""

    def lines() -> Iterator[bytes]:
        yield b'{"format": %d, "assets": [' % index.format
        for number, entry in enumerate(index.assets):
            yield b"," * (number > 0) + b"\n" + msgspec.json.encode(entry)
        yield b"\n]}\n"

    if digest(FILE, lines) != digest_on_disk(folder, FILE):
        replace_file(folder / FILE, lines)


def digest_of(manifest: Manifest) -> str:
    return digest(FILE, manifest.encode())[:16]


def entry_of(manifest: Manifest, parameters: dict[str, Any], command: str) -> Entry:
    def path(file: str | None) -> str | None:
        return f"{manifest.name}/{file}" if file in manifest.files else None

    copies = sum(each.instances * each.levels[0].triangles for each in manifest.scatters)
    return Entry(
        name=manifest.name,
        recipe=manifest.origin.recipe,
        seed=manifest.origin.seed,
        parameters=parameters,
        triangles=manifest.model.triangles + copies if manifest.model else 0,
        command=command,
        instances=sum(each.instances for each in manifest.scatters),
        model=path(manifest.model.file if manifest.model else None),
        texture=path(next((each.file for each in manifest.textures.values()), None)),
        thumbnail=path("thumbnail.jpg"),
        preview=path("preview.png"),
        loop=path("preview.webp"),
        digest=digest_of(manifest),
    )
