"""Validates all of a library's file before any work."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assetgen.authoring.folders import STOCK
from assetgen.authoring.palette import palette_setting
from assetgen.authoring.project import project_folder, project_of, using_project
from assetgen.authoring.style import STYLE
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import MAX_ASSETS
from assetgen.engines import chosen
from assetgen.library.plan.document import Document, LibraryLike, read_document
from assetgen.library.plan.entry import EntryReader
from assetgen.library.plan.group import Group, Value
from assetgen.library.plan.names import Names

_KEYS = ("assets", "engines", "palette", "style")
_EXAMPLE = 'Start each entry with a line [[assets]], then recipe = "grass_card".'


@dataclass(frozen=True)
class Library:
    """A library's file, parsed and validated."""

    file: Path | None
    base: Path
    """Where its paths start."""
    project: Path
    groups: list[Group]
    names: Names
    engines: tuple[str, ...] = ()

    def files(self) -> Iterator[str]:
        """The user's files that the library names."""
        patterns = {each: files for group in self.groups for each, files in group.inputs.items()}
        named = (value.files for group in self.groups for value in group.values())
        yield from {file for files in (*named, *patterns.values()) for file in files}


def read_library(library: LibraryLike | Document) -> Library:
    return _validated(*(library if isinstance(library, Document) else read_document(library)))


def _palette(table: object) -> dict[str, Value]:
    """The palette as settings, so that it counts for freshness and reaches any worker."""
    if not isinstance(table, Mapping):
        raise AssetgenError('Write a line [palette], and under it lines like grass = "#b2d455".')
    settings = ((palette_setting(str(name)), colour) for name, colour in table.items())
    return {each.name: Value(each.parse(colour), colour) for each, colour in settings}


def _validated(document: Mapping[str, Any], file: Path | None) -> Library:
    title = str(file or "The library")
    for key in document.keys() - {*_KEYS}:
        raise AssetgenError(f"{title}: {unknown('key', str(key), _KEYS)} {_EXAMPLE}")
    entries = document.get("assets")
    is_list = isinstance(entries, list | tuple)
    if not (entries and is_list and all(isinstance(entry, Mapping) for entry in entries)):
        raise AssetgenError(f"{title} has no list of assets. {_EXAMPLE}")

    key = "engines"
    try:
        engines = chosen(document.get(key, ()))
        key = "palette"
        palette = _palette(document.get(key, {}))
        key = "style"
        style = STYLE.parse(document[key]) if key in document else None
    except AssetgenError as error:
        raise AssetgenError(f"{title}: {key}: {error}") from None

    # A stock library is built for the user's project, as a dict is.
    own_file = file and file != STOCK / file.name
    base = file.absolute().parent.resolve() if file and own_file else Path.cwd()
    project = project_of(base) if own_file else project_folder()
    library = Library(file, base, project, [], Names(), engines)
    with using_project(project):
        mistakes = _add_entries(library, entries, palette, style)
    if mistakes:
        raise AssetgenError("\n".join(f"{title}: {mistake}" for mistake in mistakes))
    return library


def _add_entries(
    library: Library,
    entries: Sequence[Mapping[str, Any]],
    palette: dict[str, Value],
    style: str | None,
) -> list[str]:
    """Adds the valid entries to the library, and returns the mistakes in the others."""
    reader, total = EntryReader(library.base, style), 0
    for number, entry in enumerate(entries, 1):
        title = entry.get("name") or entry.get("models") or entry.get("recipe", "no recipe")
        reader.where = f"entry {number} ({title})"
        groups = reader.read(entry)
        if (total := total + sum(group.count for group in groups)) > MAX_ASSETS:
            reader.mistakes.append(
                f"{reader.where}, count: This brings the library to {total:,} assets, and it may "
                f"have up to {MAX_ASSETS:,}. Lower count, or sweep fewer values."
            )
            break
        for group in groups:
            is_grown = not group.conversion or group.conversion.command == "dress"
            colours = palette if is_grown else {}
            library.groups.append(group.replace(fixed=colours | group.fixed))
            with reader.at("name"):
                library.names.claim(group, number)
    return reader.mistakes
