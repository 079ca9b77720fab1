"""Changes several files of a folder as one step.

Changed files are staged in a hidden folder, the manifest last. Until that manifest is there the
earlier bundle is untouched. After it only renames remain, and whoever opens the bundle next
finishes any that a crash cut short. A new bundle is staged beside its place, and renamed whole.
"""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import msgspec

from assetgen.bundle import manifest
from assetgen.bundle.contents import Contents, pieces_of
from assetgen.bundle.manifest import Inside, digest_on_disk, read_manifest
from assetgen.bundle.pack import Packed
from assetgen.errors import AssetgenError

# Unity and Godot both ignore a folder whose name starts with a dot.
STAGING = ".assetgen-staging"
_CHANGES = ".changes.json"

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
            _write(staging / name, contents)
        (staging / manifest.FILE).write_bytes(packed.manifest.encode())
        staging.replace(folder)
    except BaseException:
        with suppress(OSError):
            _discard(staging)
        raise


def stage(folder: Path, packed: Packed, changes: Changes) -> None:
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
        (staging / _CHANGES).write_bytes(msgspec.json.encode(changes))
        unfinished = staging / f".{manifest.FILE}"
        unfinished.write_bytes(packed.manifest.encode())
        unfinished.replace(staging / manifest.FILE)
    except BaseException:
        with suppress(OSError):
            _discard(staging)
        _remove_if_empty(new_folders)
        raise


def commit(folder: Path) -> None:
    """Safe to repeat from any point."""
    staging = folder / STAGING
    wanted = read_manifest(staging).files
    for name in wanted:
        if (staging / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(folder / name)
    _remove_stale(folder, wanted)
    if not has_manifest(folder, read_manifest(staging)):
        (staging / manifest.FILE).replace(folder / manifest.FILE)
    _discard(staging)


def is_staged(folder: Path) -> bool:
    return (folder / STAGING / manifest.FILE).exists()


def recover(folder: Path, force: bool) -> None:
    """Finishes a write that was cut short, or drops it if it was not staged whole."""
    pending = _pending(folder)
    if pending is None:
        _discard(folder / STAGING)
        return
    edited = [name for name in pending if digest_on_disk(folder, name) not in (None, pending[name])]
    if edited and not force:
        raise AssetgenError(
            f"A build into {folder} was cut short, and {', '.join(edited)} changed since.\n"
            "Move what you want to keep, or build with --force."
        )
    commit(folder)


def has_manifest(folder: Path, wanted: manifest.Manifest) -> bool:
    """Whatever its line endings."""
    try:
        return read_manifest(folder).encode() == wanted.encode()
    except AssetgenError:
        return False


def leads_out(folder: Path, name: str) -> bool:
    """Whether a linked subfolder puts the file somewhere else."""
    return not (folder / name).parent.resolve().is_relative_to(folder.resolve())


def _write(path: Path, contents: Contents) -> None:
    with path.open("wb") as file:
        file.writelines(pieces_of(contents))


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


def _remove_stale(folder: Path, wanted: dict[str, str]) -> None:
    try:
        earlier = read_manifest(folder).files
    except AssetgenError:
        return
    spelt = {name.casefold(): folder / name for name in wanted}
    for name in sorted(earlier.keys() - wanted.keys()):
        stale, twin = folder / name, spelt.get(name.casefold())
        # A stale file that was edited is the user's now.
        if leads_out(folder, name) or digest_on_disk(folder, name) != earlier[name]:
            continue
        # On Windows and macOS, a name in another letter case is the file just written.
        if not (twin and twin.exists() and twin.samefile(stale)):
            stale.unlink()
            _remove_if_empty([stale.parent])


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
