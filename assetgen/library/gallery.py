"""`index.html` and the contact sheets of a library."""

import hashlib
import html
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec

from assetgen.errors import AssetgenError
from assetgen.library import contact_sheets
from assetgen.library.index import Index
from assetgen.library.signed import is_due, write_signed

PAGE = "index.html"


def require_own_page(folder: Path, force: bool) -> None:
    """Refuses before a build what `write_gallery` would refuse after it."""
    is_due(folder / PAGE, "", force)


def write_gallery(folder: Path, index: Index, force: bool = False) -> None:
    """Writes only what changed. `force` overwrites a page or sheet that is not ours."""
    try:
        sheets = contact_sheets.sheets_of(folder, index.assets)
        page = _page(folder.resolve().name, index, [sheet.file for sheet in sheets])
        source = hashlib.sha256(page).hexdigest()
        page_is_due = is_due(folder / PAGE, source, force)
        contact_sheets.write_sheets(folder, sheets, force)
        if page_is_due:
            write_signed(folder / PAGE, page, source)
    except OSError as error:
        raise AssetgenError(f"Cannot write the gallery in {folder}: {error}.") from error


def _page(title: str, index: Index, sheets: list[str]) -> bytes:
    """One file, because a page opened from disk may not fetch its data."""
    parts = files(__package__) / "page"
    data = msgspec.json.encode({"assets": index.assets, "sheets": sheets})
    page = Template((parts / "gallery.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        style=(parts / "gallery.css").read_text("utf-8"),
        script="\n".join(
            (parts / f"{name}.js").read_text("utf-8")
            for name in ("assets", "grid", "detail", "gallery")
        ),
        data="\0",
    )
    # The data goes in as bytes, since as text it would take several times the memory.
    # With no "<", no text can end the element that holds it.
    return page.encode(errors="replace").replace(b"\0", data.replace(b"<", rb"\u003c"))
