"""Writes a bundle into a folder that a game engine and its user also write to."""

import hashlib
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assetgen.bundle import manifest, staging
from assetgen.bundle.contents import Contents, pieces_of
from assetgen.bundle.manifest import digest_on_disk, read_manifest
from assetgen.bundle.pack import Packed
from assetgen.errors import AssetgenError

# A file lock belongs to the whole process, so it does not keep threads apart.
_ONE_THREAD = threading.Lock()


def store(folder: Path, packed: Packed, force: bool = False) -> None:
    with locked(folder):
        if not os.path.lexists(folder):
            staging.create(folder, packed)
            return
        staging.recover(folder, force)
        changes = changes_to(folder, packed.manifest.files, force)
        # First, so that an open editor never imports a file without its settings.
        for name in packed.starters:
            if not os.path.lexists(folder / name) and not staging.leads_out(folder, name):
                replace_file(folder / name, packed.files[name])
        if not changes and staging.has_manifest(folder, packed.manifest):
            return
        staging.stage(folder, packed, changes)
        try:
            staging.commit(folder)
        except KeyboardInterrupt:
            staging.recover(folder, force)
            raise


def save(folder: Path, packed: Packed, force: bool) -> None:
    """`store`, with a failure of the disk put as a message for the user."""
    try:
        store(folder, packed, force)
    except OSError as error:
        raise AssetgenError(f"Cannot write {folder}: {error}.") from error


def settle(folder: Path) -> None:
    """Finishes a write that was cut short, before the bundle is read."""
    if staging.is_staged(folder):
        with locked(folder):
            staging.recover(folder, force=False)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    from fasteners import InterProcessLock

    # Outside the game's folder. Bundles share 256 locks a user, so lock files do not pile up.
    user = hashlib.sha256(os.fsencode(os.path.expanduser("~"))).hexdigest()[:8]  # noqa: PTH111
    bundle = hashlib.sha256(os.fsencode(str(folder.resolve()).casefold())).hexdigest()[:2]
    path = Path(tempfile.gettempdir(), f"assetgen-{user}", f"{bundle}.lock")
    with _ONE_THREAD, InterProcessLock(path):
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


def changes_to(folder: Path, wanted: dict[str, str], force: bool) -> staging.Changes:
    """The files that differ on disk. Equal ones stay as they are, so engines do not reimport."""
    return changes_over(folder, _ours(folder, force), wanted, force)


def changes_over(
    folder: Path, ours: dict[str, str], wanted: dict[str, str], force: bool
) -> staging.Changes:
    """The same, given the hashes of the files that may be replaced."""
    found = {name: digest_on_disk(folder, name) for name in wanted}
    changed = {name: found[name] for name in wanted if found[name] != wanted[name]}
    for name in (*changed, manifest.FILE):
        if (folder / name).is_dir():
            raise AssetgenError(f"{folder / name} is a folder, where a file has to go. Move it.")
        if staging.leads_out(folder, name):
            raise AssetgenError(
                f"{(folder / name).parent} is a link that leads out of the bundle. Remove it."
            )
    # By any letter case, since on Windows and macOS those are one file.
    written = {(name.casefold(), digest) for name, digest in ours.items()}
    theirs = [
        f"{name} ({'edited' if name in ours else 'not written by assetgen'})"
        for name in changed
        if os.path.lexists(folder / name) and (name.casefold(), found[name]) not in written
    ]
    if theirs and not force:
        raise AssetgenError(
            f"Building into {folder} would overwrite {', '.join(theirs)}.\n"
            "Move what you want to keep, or pass --force."
        )
    return changed


def replace_file(path: Path, data: Contents) -> None:
    """Writes one file so that a failure leaves the earlier one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with unfinished.open("wb") as file:
            file.writelines(pieces_of(data))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
