"""Writes `index.html` and the contact sheets of a library."""

import hashlib
import html
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import TypeAlias

import msgspec

from assetgen.bundle.storage.obstacles import Obstacle
from assetgen.core.errors import AssetgenError
from assetgen.library.gallery import contact_sheets
from assetgen.library.gallery.checksums import needs_writing, obstacles_at, write_with_checksum
from assetgen.library.index import Entry, File, Index, entries_in

PAGE = "index.html"
_SHOWN = ("name", "recipe", "seed", "parameters", "triangles", "instances", "command", "size")
_SCRIPTS = ("assets", "search", "view", "grid", "detail", "gallery")
# The thumbnail, preview and loop, then the files. Each path is split at the asset's name.
_Layout: TypeAlias = tuple[tuple[str, ...] | None, ...]


def write_gallery(folder: Path, index: Index, force: bool = False) -> None:
    """Writes only what changed. `force` overwrites a page or sheet that is not ours."""
    try:
        sheets = contact_sheets.sheets_of(folder, index.assets)
        title, sheet_files = folder.resolve().name, [sheet.file for sheet in sheets]
        frame = _frame(title)
        # Hashing what decides the page costs far less than making it.
        assets = [(each.name, each.digest, each.command, each.size) for each in index.assets]
        source = hashlib.sha256(msgspec.msgpack.encode([frame, assets, sheet_files])).hexdigest()
        page_changed = needs_writing(folder / PAGE, source, force)
        contact_sheets.write_sheets(folder, sheets, force)
        if page_changed:
            write_with_checksum(
                folder / PAGE, _page(frame, _page_data(title, index, sheet_files)), source
            )
    except OSError as error:
        raise AssetgenError(f"Cannot write the gallery in {folder}: {error}.") from error


def _frame(title: str) -> bytes:
    """The page, with a zero byte in place of its data."""
    parts = files(__package__) / "page"
    page = Template((parts / "gallery.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        style=(parts / "gallery.css").read_text("utf-8"),
        script="\n".join((parts / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
        data="\0",
    )
    return page.encode(errors="replace")


def _page(frame: bytes, data: bytes) -> bytes:
    """The page with its data inlined, because a page opened from disk may not fetch files."""
    # The data goes in as bytes, since as text it would take several times the memory.
    # With no "<", no text can end the element that holds it.
    return frame.replace(b"\0", data.replace(b"<", rb"\u003c"))


def gallery_obstacles(out: Path, entries: Sequence[Entry] | None = None) -> list[Obstacle]:
    """The user's files that a gallery of `entries` would replace. By default, the last run's."""
    found = obstacles_at((out / contact_sheets.FOLDER).glob("*.jpg"))
    if found:
        shown = entries_in(out) if entries is None else entries
        sheets = {out / sheet.file for sheet in contact_sheets.sheets_of(out, shown)}
        found = [each for each in found if each.path in sheets]
    return obstacles_at([out / PAGE]) + found


def _page_data(title: str, index: Index, sheets: list[str]) -> bytes:
    """The index as the page's script reads it, with what assets have in common held once."""
    defaults: dict[bytes, int] = {}
    layouts: dict[_Layout, int] = {}

    def row(entry: Entry) -> msgspec.Raw:
        files = entry.files or _files_named_by(entry)
        paths = (entry.thumbnail, entry.preview, entry.loop, *(file.path for file in files))
        layout = tuple(tuple(path.split(entry.name)) if path else None for path in paths)
        fields = {key: getattr(entry, key) for key in _SHOWN} | {
            "defaults": defaults.setdefault(bytes(entry.defaults), len(defaults)),
            "layout": layouts.setdefault(layout, len(layouts)),
            "files": [(file.size, file.triangles, file.width, file.height) for file in files],
        }
        return msgspec.Raw(msgspec.json.encode(fields))

    assets = [row(entry) for entry in index.assets]
    shared = {"defaults": [msgspec.Raw(text) for text in defaults], "layouts": list(layouts)}
    name = title.encode(errors="replace").decode()
    return msgspec.json.encode({"title": name, "assets": assets, "sheets": sheets, **shared})


def _files_named_by(entry: Entry) -> tuple[File, ...]:
    """The model and texture of an entry that was stored without its `files`."""
    paths = filter(None, (entry.model, entry.texture))
    return tuple(File(path.removeprefix(f"{entry.name}/"), size=0) for path in paths)
