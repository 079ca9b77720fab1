"""Pages of labelled thumbnails. Only a few pages are in memory at a time."""

import hashlib
import io
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from assetgen.core.errors import AssetgenError
from assetgen.core.limits import name_from
from assetgen.library.execute.capacity import cores
from assetgen.library.gallery.checksums import needs_writing, source_of, write_with_checksum
from assetgen.library.index import Entry
from assetgen.library.records.fresh import stamp
from assetgen.version import __version__

if TYPE_CHECKING:
    from PIL import Image

    from assetgen.library.gallery.lettering import Lettering

FOLDER = "contact_sheets"
COLUMNS, PER_SHEET = 6, 36
PICTURE, LABEL_HEIGHT, GAP, HEADING_HEIGHT = (320, 180), 50, 16, 64
_BACKGROUND, _CARD, _TEXT, _FAINT = "#121513", "#1d221f", "#e9eee9", "#9aa79d"
_SHARED, _NONE = "assets", "No preview"
_MOST_AT_ONCE = 8


@dataclass(frozen=True)
class Sheet:
    group: str
    number: int
    entries: Sequence[Entry]
    source: str
    """A hash of all that it shows."""

    @property
    def file(self) -> str:
        return f"{FOLDER}/{self.group}_{self.number:03}.jpg"


def sheets_of(folder: Path, entries: Iterable[Entry]) -> list[Sheet]:
    """Divides entries into sheets. A recipe that fills a sheet gets sheets of its own."""
    by_recipe: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.thumbnail:
            by_recipe[_group_of(entry.recipe)].append(entry)
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    for recipe, own in by_recipe.items():
        groups[recipe if len(own) >= PER_SHEET else _SHARED] += own
    sheets = []
    for group, own in groups.items():
        for number, start in enumerate(range(0, len(own), PER_SHEET), 1):
            page = own[start : start + PER_SHEET]
            shown = [(e.name, _caption(e), e.digest, _size(folder, e)) for e in page]
            source = hashlib.sha256(msgspec.json.encode([__version__, shown])).hexdigest()
            sheets.append(Sheet(group, number, page, source))
    return sheets


def write_sheets(folder: Path, sheets: Sequence[Sheet], force: bool) -> None:
    """Draws the sheets that changed, and removes unedited ones that are no longer needed."""
    if (folder / FOLDER).is_symlink():
        raise AssetgenError(f"{folder / FOLDER} is a link, where the gallery needs a folder.")
    due = [sheet for sheet in sheets if needs_writing(folder / sheet.file, sheet.source, force)]
    threads = ThreadPoolExecutor(min(cores(), _MOST_AT_ONCE))
    try:
        for sheet, page in zip(due, threads.map(partial(_drawn, folder), due), strict=True):
            write_with_checksum(folder / sheet.file, page, sheet.source)
    finally:
        threads.shutdown(cancel_futures=True)
    for path in set((folder / FOLDER).glob("*.jpg")) - {folder / sheet.file for sheet in sheets}:
        if source_of(path):
            path.unlink()


def _size(folder: Path, entry: Entry) -> int | None:
    """The thumbnail's file size, so that a sheet is drawn again once a thumbnail is repaired."""
    found = stamp(f"{folder}/{entry.thumbnail}")
    return found[0] if found else None


@cache
def _group_of(recipe: str) -> str:
    return name_from(recipe.casefold(), "_", "")[:40]


def _caption(entry: Entry) -> str:
    triangles = f"{entry.triangles:,} triangle{'s' * (entry.triangles != 1)}"
    return f"{entry.recipe} · seed {entry.seed} · {triangles if entry.triangles else 'texture'}"


def _drawn(folder: Path, sheet: Sheet) -> bytes:
    from PIL import Image

    (width, height), count = PICTURE, len(sheet.entries)
    across, down = width + GAP, height + LABEL_HEIGHT + GAP
    size = GAP + min(count, COLUMNS) * across, HEADING_HEIGHT + math.ceil(count / COLUMNS) * down
    page, (large, bold, plain) = Image.new("RGB", size, _BACKGROUND), _letterings()
    large.write(page, GAP, GAP, f"{sheet.group} · sheet {sheet.number}")
    for place, entry in enumerate(sheet.entries):
        x, y = GAP + place % COLUMNS * across, HEADING_HEIGHT + place // COLUMNS * down
        page.paste(_CARD, (x, y, x + width, y + height + LABEL_HEIGHT))
        if picture := _thumbnail(folder / (entry.thumbnail or "")):
            page.paste(picture, (x, y))
        else:
            plain.write(page, x + (width - plain.width(_NONE)) / 2, y + height // 2 - 9, _NONE)
        bold.write(page, x + 10, y + height + 5, bold.fitted(entry.name, width - 20))
        plain.write(page, x + 10, y + height + 26, plain.fitted(_caption(entry), width - 20))
    file = io.BytesIO()
    page.save(file, "JPEG", quality=88)
    return file.getvalue()


@cache
def _letterings() -> "tuple[Lettering, ...]":
    from assetgen.library.gallery.lettering import Lettering

    faces = ("Semibold", 24, _TEXT), ("Semibold", 15, _TEXT), ("Regular", 13, _FAINT)
    return tuple(Lettering(*face) for face in faces)


def _thumbnail(path: Path) -> "Image.Image | None":
    from PIL import Image, ImageOps

    try:
        with Image.open(path) as image:
            return ImageOps.pad(image.convert("RGB"), PICTURE, color=_CARD)
    except OSError:
        return None
