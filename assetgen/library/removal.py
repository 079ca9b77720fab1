"""Takes files out of a library's bundles, and never loses one that the user made or changed."""

import shutil
from contextlib import suppress
from pathlib import Path

from assetgen.bundle import manifest
from assetgen.bundle.manifest import digest_on_disk, read_manifest
from assetgen.bundle.staging import STAGING, leads_out
from assetgen.bundle.store import locked, settle
from assetgen.errors import AssetgenError
from assetgen.library.fresh import is_intact
from assetgen.library.ledger import STATE, Record


def prune(out: Path, record: Record) -> None:
    """Removes the files that are still as the library wrote them, and folders left empty."""
    folder = out / record.entry.name
    with suppress(AssetgenError):
        settle(folder)
    ours = is_intact(out, record, manifest.FILE)
    if folder.is_symlink() or (not ours and _files_of(folder) is not None):
        # Something else has built here since.
        return
    _remove_intact(out, record)
    if ours:
        (folder / manifest.FILE).unlink()
    for path in sorted({folder, *((folder / file).parent for file in record.files)}, reverse=True):
        with suppress(OSError):
            path.rmdir()


def prune_unfinished(out: Path) -> None:
    """Removes what first builds had written when they were killed."""
    for staging in out.glob(f".?*{STAGING}"):
        # A single `build` may be writing this one now.
        with locked(out / staging.name[1:].removesuffix(STAGING)):
            if staging.is_dir() and not staging.is_symlink():
                shutil.rmtree(staging)


def set_aside(out: Path, record: Record) -> list[Path]:
    """Clears the way for a rebuild. Damage looks just like an edit, so both are kept."""
    folder = out / record.entry.name
    with suppress(AssetgenError):
        settle(folder)
    if (files := _files_of(folder)) is None:
        # With no manifest, the build could not tell that these are ours.
        _remove_intact(out, record)
        files = record.files | {manifest.FILE: ""}
    kept = []
    for file, written in files.items():
        found = digest_on_disk(folder, file)
        if found and found != written and not leads_out(folder, file):
            kept.append(out / STATE / "replaced" / folder.name / found[:8] / file)
            kept[-1].parent.mkdir(parents=True, exist_ok=True)
            shutil.move(folder / file, kept[-1])
    return kept


def _files_of(folder: Path) -> dict[str, str] | None:
    try:
        return read_manifest(folder).files
    except AssetgenError:
        return None


def _remove_intact(out: Path, record: Record) -> None:
    folder = out / record.entry.name
    for file in record.files:
        if not leads_out(folder, file) and is_intact(out, record, file):
            (folder / file).unlink()
