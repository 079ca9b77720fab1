"""Writes a bundle into a folder that a game engine and its user also write to.

Changed files are staged in a hidden folder, the manifest last. Until that manifest is there the
earlier bundle is untouched. After it only renames remain, which need no space, and whoever opens
the bundle next finishes any that a crash cut short.
"""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from assetgen.bundle import manifest
from assetgen.bundle.manifest import digest_on_disk, read_manifest
from assetgen.bundle.pack import Packed
from assetgen.errors import AssetgenError

# Unity and Godot both ignore a folder whose name starts with a dot.
STAGING = ".assetgen-staging"


def store(folder: Path, packed: Packed, force: bool = False) -> None:
    with _locked(folder):
        _recover(folder, force)
        wanted = packed.manifest.files
        changed = _changes(folder, wanted, force)
        try:
            _stage(folder, packed, changed)
        except BaseException:
            shutil.rmtree(folder / STAGING, ignore_errors=True)
            _remove_if_empty(*{(folder / name).parent for name in changed}, folder)
            raise
        try:
            _commit(folder)
        except KeyboardInterrupt:
            _recover(folder, force)
            raise


def settle(folder: Path) -> None:
    """Finishes a write that was cut short, before the bundle is read."""
    if (folder / STAGING / manifest.FILE).exists():
        with _locked(folder):
            _recover(folder, force=False)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock

    # Outside the game's folder. Bundles share 256 locks a user, so lock files do not pile up.
    user = hashlib.sha256(os.fsencode(os.path.expanduser("~"))).hexdigest()[:8]  # noqa: PTH111
    bundle = hashlib.sha256(os.fsencode(str(folder.resolve()).casefold())).hexdigest()[:2]
    with FileLock(Path(tempfile.gettempdir(), f"assetgen-{user}", f"{bundle}.lock")):
        yield


def _ours(folder: Path, force: bool) -> dict[str, str]:
    """The hashes of the files that the last build wrote."""
    if not (folder / manifest.FILE).exists():
        return {}
    try:
        return read_manifest(folder).files
    except AssetgenError as error:
        if force:
            return {}
        raise AssetgenError(f"{error}\nBuild elsewhere, or pass --force to overwrite it.") from None


def _changes(folder: Path, wanted: dict[str, str], force: bool) -> list[str]:
    """The files that differ on disk. Equal ones stay as they are, so engines do not reimport."""
    ours = _ours(folder, force)
    found = {name: digest_on_disk(folder, name) for name in wanted}
    changed = [name for name in wanted if found[name] != wanted[name]]
    for name in (*changed, manifest.FILE):
        if (folder / name).is_dir():
            raise AssetgenError(f"{folder / name} is a folder, where a file has to go. Move it.")
    # By any letter case, since on Windows and macOS those are one file.
    written = {(name.casefold(), digest) for name, digest in ours.items()}
    theirs = [
        f"{name} ({'edited' if name in ours else 'not written by assetgen'})"
        for name in changed
        if found[name] and (name.casefold(), found[name]) not in written
    ]
    if theirs and not force:
        raise AssetgenError(
            f"Building into {folder} would overwrite {', '.join(theirs)}.\n"
            "Move what you want to keep, or pass --force."
        )
    return changed


def _stage(folder: Path, packed: Packed, changed: list[str]) -> None:
    staging = folder / STAGING
    staging.mkdir(parents=True)
    for name in changed:
        for root in (folder, staging):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
        (staging / name).write_bytes(packed.files[name])
    unfinished = staging / f".{manifest.FILE}"
    unfinished.write_bytes(packed.manifest.encode())
    unfinished.replace(staging / manifest.FILE)


def _recover(folder: Path, force: bool) -> None:
    staging = folder / STAGING
    if (staging / manifest.FILE).exists():
        # The user may have edited a file since the crash.
        staged = read_manifest(staging).files
        _changes(folder, {n: staged[n] for n in staged if (staging / n).exists()}, force)
        _commit(folder)
    elif staging.exists():
        shutil.rmtree(staging)


def _commit(folder: Path) -> None:
    """Safe to repeat from any point."""
    staging = folder / STAGING
    wanted, ours = read_manifest(staging).files, _ours(folder, force=True)
    for name in wanted:
        if (staging / name).exists():
            (staging / name).replace(folder / name)
    spelt = {name.casefold(): folder / name for name in wanted}
    for name in ours.keys() - wanted.keys():
        stale, twin = folder / name, spelt.get(name.casefold())
        # A stale file that was edited is the user's now.
        if digest_on_disk(folder, name) == ours[name] and not (twin and twin.samefile(stale)):
            stale.unlink()
            _remove_if_empty(stale.parent)
    (staging / manifest.FILE).replace(folder / manifest.FILE)
    shutil.rmtree(staging)


def _remove_if_empty(*folders: Path) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def replace_file(path: Path, data: bytes) -> None:
    """Writes one file so that a failure leaves the earlier one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
