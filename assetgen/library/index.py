"""`index.json`: the bundles of a library."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec

from assetgen.authoring.reads import Stamp
from assetgen.bundle.manifest import (
    FILE as MANIFEST,
    Inside,
    Manifest,
    digest,
    digest_on_disk,
)
from assetgen.bundle.storage.staging import manifest_in
from assetgen.bundle.storage.store import replace_file
from assetgen.core.errors import AssetgenError

FILE = "index.json"
FORMAT = 2
_EXAMPLE_PAGE = "three.html"


class File(msgspec.Struct, omit_defaults=True, gc=False):
    """A file that a user may want on its own: a model, a texture or the three.js page."""

    path: str
    """From the bundle's folder."""
    size: int
    triangles: int = 0
    width: int = 0
    height: int = 0


class Entry(msgspec.Struct, kw_only=True, gc=False):
    """One bundle in the index. Paths are relative to the library, with forward slashes."""

    name: Inside
    """Also the bundle's folder."""
    recipe: str
    seed: int
    parameters: dict[str, Any]
    """The settings that the library gave."""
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
    defaults: msgspec.Raw = msgspec.Raw(b"{}")
    """The recipe's other parameters, as a JSON object. Only the gallery's script parses it."""
    size: int = 0
    """Of the whole bundle, in bytes."""
    files: tuple[File, ...] = ()

    def __post_init__(self) -> None:
        self.defaults = _shared(bytes(self.defaults))


@lru_cache(maxsize=256)
def _shared(text: bytes) -> msgspec.Raw:
    """Interns a recipe's defaults, so that its variants share one copy in memory."""
    return msgspec.Raw(text)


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
    if not 1 <= index.format <= FORMAT:
        raise AssetgenError(f"{path} has format {index.format}, not {FORMAT}. Upgrade assetgen.")
    return index


def entries_in(folder: Path) -> list[Entry]:
    """The entries of the folder's index, or none if it is missing or unreadable."""
    try:
        return read_index(folder).assets
    except AssetgenError:
        return []


def write_index(folder: Path, index: Index) -> None:
    """Writes one asset a line, for diffs. An equal file is left, so engines do not reimport."""

    def lines() -> Iterator[bytes]:
        yield b'{"format": %d, "assets": [\n' % index.format
        for number, entry in enumerate(index.assets, 1):
            yield msgspec.json.encode(entry) + (b",\n" if number < len(index.assets) else b"\n")
        yield b"]}\n"

    if not _has_lines(folder / FILE, lines()):
        replace_file(folder / FILE, lines)


def _has_lines(path: Path, lines: Iterator[bytes]) -> bool:
    """Whether the file has exactly these lines, whatever its line endings."""
    if not path.is_file():
        return False
    with path.open("rb", buffering=1 << 20) as file:
        pairs = zip_longest(file, lines, fillvalue=b"")
        return all(found.rstrip() == wanted.rstrip() for found, wanted in pairs)


def digest_of(manifest: Manifest) -> str:
    return digest(FILE, manifest.encode())[:16]


def has_digest(folder: Path, wanted: str | None) -> bool:
    """Whether the bundle in `folder` is the one that an entry with this digest describes."""
    # The stored text counts first, since a manifest of an earlier format encodes differently now.
    if (digest_on_disk(folder, MANIFEST) or "-")[:16] == wanted:
        return True
    return (found := manifest_in(folder)) is not None and digest_of(found) == wanted


def entry_of(
    manifest: Manifest, parameters: dict[str, Any], command: str, stamps: Mapping[str, Stamp | None]
) -> Entry:
    """The index entry for a bundle whose files have these stamps."""

    def path(file: str | None) -> str | None:
        if file and file in manifest.pooled:
            return file.removeprefix("../")
        return f"{manifest.name}/{file}" if file in manifest.files else None

    copies = sum(each.instances * each.levels[0].triangles for each in manifest.scatters)
    defaults = {k: v for k, v in manifest.origin.parameters.items() if k not in parameters}
    # The next run repairs a file that has gone since the build.
    sizes = {file: stamp[0] if (stamp := stamps[file]) else 0 for file in manifest.hashes}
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
        defaults=msgspec.Raw(msgspec.json.encode(defaults)),
        size=sum(sizes.values()),
        files=tuple(_files_of(manifest, sizes)),
    )


def _files_of(manifest: Manifest, sizes: dict[str, int]) -> Iterator[File]:
    for mesh in (*manifest.models, *manifest.prototypes, *manifest.colliders):
        yield File(mesh.file, sizes[mesh.file], mesh.triangles)
    for texture in manifest.textures.values():
        yield File(texture.file, sizes[texture.file], width=texture.width, height=texture.height)
    if _EXAMPLE_PAGE in sizes:
        yield File(_EXAMPLE_PAGE, sizes[_EXAMPLE_PAGE])
