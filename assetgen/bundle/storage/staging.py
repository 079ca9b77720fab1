"""Changes several files of a folder as one step.

Changed files are staged in a hidden folder, the manifest last. Until that manifest is there the
earlier bundle is untouched. After it only renames remain, and whoever opens the bundle next
finishes any that a crash cut short. A new bundle is staged beside its place, and renamed whole.

The files to be replaced are copied into the hidden folder too, so that they can be put back when
another program will not let go of one.
"""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TypeAlias

import msgspec

from assetgen.bundle import manifest
from assetgen.bundle.manifest import Inside, digest_on_disk, read_manifest
from assetgen.bundle.pack import Packed
from assetgen.bundle.storage.obstacles import in_place_of, inputs_among, keep_copies, refuse
from assetgen.bundle.storage.retries import patiently
from assetgen.core.errors import AssetgenError
from assetgen.formats.contents import Contents, pieces_of

# Unity and Godot both ignore a folder whose name starts with a dot.
STAGING = ".assetgen-staging"
_CHANGES = ".changes.json"
_EARLIER = ".earlier"

# Each file to write, with the hash of the one that it may replace.
Changes: TypeAlias = dict[Inside, str | None]


def create(folder: Path, packed: Packed) -> None:
    """Writes a bundle where nothing is yet."""
    staging = folder.with_name(f".{folder.name}{STAGING}")
    _discard(staging)
    try:
        staging.mkdir(parents=True)
        for inner in sorted({name.rpartition("/")[0] for name in packed.files} - {""}):
            (staging / inner).mkdir(parents=True)
        for name, contents in packed.files.items():
            _write(f"{staging}/{name}", contents)
        (staging / manifest.FILE).write_bytes(packed.manifest.encode())
        patiently(folder, staging.replace, folder)
    except BaseException:
        with suppress(OSError):
            _discard(staging)
        raise


def update(folder: Path, packed: Packed, changes: Changes) -> None:
    """Turns the bundle in `folder` into the packed one."""
    touched = [*changes, *stale(folder, packed.manifest.files)]
    _stage(folder, packed, changes, touched)
    try:
        _commit(folder)
    except KeyboardInterrupt:
        recover(folder, force=False)
        raise
    except PermissionError as error:
        _undo(folder, changes, touched)
        raise PermissionError(f"{error}. The earlier bundle is as it was") from error


def _stage(folder: Path, packed: Packed, changes: Changes, touched: list[str]) -> None:
    staging = folder / STAGING
    parents = {folder, *((folder / name).parent for name in changes)}
    new_folders = sorted((path for path in parents if not path.exists()), reverse=True)
    try:
        staging.mkdir(parents=True)
        for name in changes:
            # Both now, so that a full disk shows before anything is replaced.
            for root in (folder, staging):
                (root / name).parent.mkdir(parents=True, exist_ok=True)
            _write(staging / name, packed.files[name])
        for name in touched:
            if os.path.lexists(path := folder / name):
                copy = staging / _EARLIER / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                patiently(path, shutil.copyfile, path, copy, follow_symlinks=path.exists())
        (staging / _CHANGES).write_bytes(msgspec.json.encode(changes))
        unfinished = staging / f".{manifest.FILE}"
        unfinished.write_bytes(packed.manifest.encode())
        unfinished.replace(staging / manifest.FILE)
    except BaseException:
        with suppress(OSError):
            _discard(staging)
        _remove_if_empty(new_folders)
        raise


def _commit(folder: Path) -> None:
    """Moves the staged files into place. It is safe to repeat after a crash at any point."""
    staging = folder / STAGING
    wanted = read_manifest(staging).files
    for name in wanted:
        if (staging / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            patiently(folder / name, (staging / name).replace, folder / name)
    for name in stale(folder, wanted):
        patiently(folder / name, (folder / name).unlink)
        _remove_if_empty([(folder / name).parent])
    if not has_manifest(folder, read_manifest(staging)):
        path = folder / manifest.FILE
        patiently(path, (staging / manifest.FILE).replace, path)
    # The bundle is whole by now, and the next build clears what a virus scanner holds.
    with suppress(PermissionError):
        _discard(staging)


def _undo(folder: Path, changes: Changes, touched: list[str]) -> None:
    """Takes a commit back. New files return to staging first, so that a crash here is recovered."""
    staging = folder / STAGING
    for name in touched:
        path, earlier = folder / name, staging / _EARLIER / name
        if name in changes and not (staging / name).exists():
            patiently(path, path.replace, staging / name)
        if os.path.lexists(earlier) and not os.path.lexists(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            patiently(path, earlier.replace, path)
    _discard(staging)
    _remove_if_empty(sorted({(folder / name).parent for name in changes} - {folder}, reverse=True))


def is_staged(folder: Path) -> bool:
    return (folder / STAGING / manifest.FILE).exists()


def recover(folder: Path, force: bool, inputs: Iterable[Path | str] = ()) -> list[Path]:
    """Finishes a write that was cut short, or drops it if it was not staged whole.

    Returns the copies that it kept of files that `force` replaced.
    """
    pending = _pending(folder)
    if pending is None:
        _discard(folder / STAGING)
        return []
    obstacles = [
        in_place_of(folder / name, "changed since a build was cut short")
        for name in pending
        if digest_on_disk(folder, name) not in (None, pending[name])
    ]
    touched = [*pending, *stale(folder, read_manifest(folder / STAGING).files)]
    refuse(folder, obstacles + inputs_among((folder / name for name in touched), inputs), force)
    kept = keep_copies(folder.parent, obstacles)
    _commit(folder)
    return kept


def manifest_in(folder: Path) -> manifest.Manifest | None:
    """The folder's manifest, or None if it is missing or unreadable."""
    try:
        return read_manifest(folder)
    except AssetgenError:
        return None


def has_manifest(folder: Path, wanted: manifest.Manifest) -> bool:
    """Whether the folder's manifest equals `wanted`, whatever its line endings."""
    return (found := manifest_in(folder)) is not None and found.encode() == wanted.encode()


def leads_out(folder: Path, name: str) -> bool:
    """Whether a linked subfolder puts the file somewhere else."""
    # Path.resolve raises at a loop of links, before Python 3.13.
    inner, outer = map(os.path.realpath, ((folder / name).parent, folder))
    return not Path(inner).is_relative_to(outer)


def _write(path: Path | str, contents: Contents) -> None:
    # For a small file, a Path and a buffer cost as much as the writing.
    with FileIO(path, "w") as file:
        for piece in pieces_of(contents):
            left = memoryview(piece).cast("B") if len(piece) else b""
            while left:
                left = left[file.write(left) :]


def _pending(folder: Path) -> Changes | None:
    """The renames still to do, or None if what is staged cannot be relied on."""
    staging = folder / STAGING
    if staging.is_symlink() or not is_staged(folder):
        return None
    try:
        wanted = read_manifest(staging).files
        changes = msgspec.json.decode((staging / _CHANGES).read_bytes(), type=Changes)
    except (AssetgenError, FileNotFoundError, msgspec.MsgspecError, UnicodeDecodeError):
        return None
    pending = {name: changes.get(name) for name in wanted if (staging / name).exists()}
    for name in pending:
        linked = leads_out(folder, name) or leads_out(staging, name)
        if linked or digest_on_disk(staging, name) != wanted[name]:
            return None
    return pending


def stale(folder: Path, wanted: dict[str, str]) -> list[str]:
    """The files of the last build that the next one removes."""
    earlier = found.files if (found := manifest_in(folder)) else {}
    spelt = {name.casefold(): folder / name for name in wanted}
    names = []
    for name in sorted(earlier.keys() - wanted.keys()):
        twin = spelt.get(name.casefold())
        # A stale file that was edited is the user's now.
        if leads_out(folder, name) or digest_on_disk(folder, name) != earlier[name]:
            continue
        # On Windows and macOS, a name in another letter case is the same file.
        if not (twin and twin.exists() and twin.samefile(folder / name)):
            names.append(name)
    return names


def _discard(staging: Path) -> None:
    if staging.is_symlink():
        staging.unlink()
    elif staging.exists():
        # First, or a crash here would leave part of a build looking ready.
        (staging / manifest.FILE).unlink(missing_ok=True)
        shutil.rmtree(staging)


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
