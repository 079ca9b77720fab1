"""The user's files that stand where a library's page and contact sheets go."""

from collections.abc import Sequence
from pathlib import Path

from assetgen.bundle.storage.obstacles import Obstacle
from assetgen.core.errors import AssetgenError
from assetgen.library.gallery import contact_sheets
from assetgen.library.gallery.signed import obstacles_at
from assetgen.library.gallery.writing import PAGE
from assetgen.library.index import Entry, read_index


def gallery_obstacles(out: Path, entries: Sequence[Entry] | None = None) -> list[Obstacle]:
    """For a gallery of `entries`, which are by default those of the last run."""
    found = obstacles_at((out / contact_sheets.FOLDER).glob("*.jpg"))
    if found:
        shown = _last_entries(out) if entries is None else entries
        sheets = {out / sheet.file for sheet in contact_sheets.sheets_of(out, shown)}
        found = [each for each in found if each.path in sheets]
    return obstacles_at([out / PAGE]) + found


def _last_entries(out: Path) -> Sequence[Entry]:
    try:
        return read_index(out).assets
    except AssetgenError:
        return []
