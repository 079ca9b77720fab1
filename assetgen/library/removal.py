"""Takes files out of a library's bundles, and never loses one that the user made or changed."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from assetgen.bundle import manifest
from assetgen.bundle.manifest import Manifest, digest_on_disk
from assetgen.bundle.storage.obstacles import inputs_among
from assetgen.bundle.storage.staging import STAGING, leads_out, manifest_in, recover
from assetgen.bundle.storage.store import locked
from assetgen.core.errors import AssetgenError
from assetgen.library.execute.executor import Outcome
from assetgen.library.records.ledger import Record
from assetgen.library.records.observations import files_among
from assetgen.library.records.ownership import is_as_recorded

# What Godot and Unity keep beside a file, which means nothing without it.
_SIDECARS = (".import", ".uid", ".meta")
# As `replace_file` names a file that it has not finished.
_UNFINISHED = re.compile(r"\.(.+)\.\d+")


def prune(out: Path, record: Record) -> None:
    """Removes the files that are still as the library wrote them, and folders left empty."""
    folder = out / record.entry.name
    if folder.is_symlink():
        return
    with suppress(AssetgenError), locked(folder):
        recover(folder, force=False)
    found = manifest_in(folder)
    if found and not is_as_recorded(folder, found, record):
        # Something else has built here since.
        return
    files = found.files if found else record.files
    _remove_intact(folder, files)
    if found:
        _remove(folder / manifest.FILE)
    inner = {folder / parent for file in files for parent in Path(file).parents}
    for path in sorted({folder, *inner}, reverse=True):
        with suppress(OSError):
            path.rmdir()
        if not os.path.lexists(path) and not leads_out(out, str(path.relative_to(out))):
            path.with_name(f"{path.name}.meta").unlink(missing_ok=True)


def prune_unfinished(out: Path) -> None:
    """Removes the temporary files that killed runs left in the folder."""
    for staging in out.glob(f".?*{STAGING}"):
        # A single `build` may be writing this one now.
        with locked(out / staging.name[1:].removesuffix(STAGING)):
            if staging.is_dir() and not staging.is_symlink():
                shutil.rmtree(staging)
    for file in out.glob(".index.*"):
        if (found := _UNFINISHED.fullmatch(file.name)) and found[1] in ("index.json", "index.html"):
            file.unlink()


def remove_outdated(out: Path, earlier: Record, built: Manifest, outcome: Outcome) -> None:
    """Removes the earlier bundle's files that a rebuild missed because its manifest was damaged."""
    folder, wanted = out / built.name, set(map(str.casefold, built.files))
    files = {name: each for name, each in earlier.files.items() if name.casefold() not in wanted}
    inputs = (*outcome.job.protected, *files_among(outcome.observations))
    read = [each.path for each in inputs_among((folder / name for name in files), inputs)]
    _remove_intact(folder, files, read)


def _remove_intact(folder: Path, files: dict[str, str], spared: Iterable[Path] = ()) -> None:
    for name, written in files.items():
        path = folder / name
        gone = not os.path.lexists(path)
        ours = gone or digest_on_disk(folder, name) == written
        if ours and path not in spared and path.parent.is_dir() and not leads_out(folder, name):
            _remove(path)


def _remove(path: Path) -> None:
    """Removes a file and its sidecars. The file goes last, so that a killed run can resume."""
    for each in (*(path.with_name(path.name + suffix) for suffix in _SIDECARS), path):
        if each.is_file():
            each.unlink()
