"""`index.html` and the contact sheets of a library."""

import hashlib
import html
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec

from assetgen.core.errors import AssetgenError
from assetgen.library.gallery import contact_sheets
from assetgen.library.gallery.page_data import page_data
from assetgen.library.gallery.signed import is_due, write_signed
from assetgen.library.index import Index

PAGE = "index.html"
_SCRIPTS = ("assets", "search", "view", "grid", "detail", "gallery")


def write_gallery(folder: Path, index: Index, force: bool = False) -> None:
    """Writes only what changed. `force` overwrites a page or sheet that is not ours."""
    try:
        sheets = contact_sheets.sheets_of(folder, index.assets)
        title, sheet_files = folder.resolve().name, [sheet.file for sheet in sheets]
        frame = _frame(title)
        source = _source(frame, index, sheet_files)
        page_is_due = is_due(folder / PAGE, source, force)
        contact_sheets.write_sheets(folder, sheets, force)
        if page_is_due:
            write_signed(folder / PAGE, _page(frame, page_data(title, index, sheet_files)), source)
    except OSError as error:
        raise AssetgenError(f"Cannot write the gallery in {folder}: {error}.") from error


def _source(frame: bytes, index: Index, sheets: list[str]) -> str:
    """A hash of what decides the page, which costs far less than making it."""
    assets = [(entry.name, entry.digest, entry.command, entry.size) for entry in index.assets]
    return hashlib.sha256(msgspec.msgpack.encode([frame, assets, sheets])).hexdigest()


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
    """One file, because a page opened from disk may not fetch its data."""
    # The data goes in as bytes, since as text it would take several times the memory.
    # With no "<", no text can end the element that holds it.
    return frame.replace(b"\0", data.replace(b"<", rb"\u003c"))
