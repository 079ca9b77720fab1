"""Writes a bundle into a folder that a game engine and its user also write to."""

import hashlib
import os
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from assetgen.bundle import manifest
from assetgen.bundle.manifest import Manifest, digest_on_disk, read_manifest
from assetgen.bundle.pack import Packed
from assetgen.bundle.storage import staging
from assetgen.bundle.storage.obstacles import (
    EDITED,
    NOT_OURS,
    Obstacle,
    in_place_of,
    inputs_among,
    keep_copies,
    refuse,
)
from assetgen.bundle.storage.pool import missing_from_pool
from assetgen.bundle.storage.retries import patiently
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import fitted_name
from assetgen.formats import godot_uids
from assetgen.formats.contents import Contents, pieces_of

# A file lock belongs to the whole process, so it does not keep threads apart.
_ONE_THREAD = threading.Lock()


def store(
    folder: Path, packed: Packed, force: bool = False, inputs: Iterable[Path | str] = ()
) -> list[Path]:
    """Writes a bundle, never changing `inputs`. Returns backups of files that `force` replaced."""
    with locked(folder):
        packed, inputs = _with_uids(folder, packed), list(inputs)
        kept = _fill_pool(folder, packed, force, inputs)
        if not os.path.lexists(folder):
            staging.create(folder, packed)
            return kept
        kept += staging.recover(folder, force, inputs)
        changes, obstacles = survey(folder, packed.manifest, inputs)
        refuse(folder, obstacles, force)
        kept += keep_copies(folder.parent, obstacles)
        # First, so that an open editor never imports a file without its settings.
        for name in packed.starters:
            if not os.path.lexists(folder / name) and not staging.leads_out(folder, name):
                replace_file(folder / name, packed.files[name])
        if changes or not staging.has_manifest(folder, packed.manifest):
            staging.update(folder, packed, changes)
        return kept


def _fill_pool(folder: Path, packed: Packed, force: bool, inputs: list[Path | str]) -> list[Path]:
    """Before the bundle itself, so that it never names an image that is not there."""
    missing = missing_from_pool(folder.parent, packed.pooled)
    obstacles = [in_place_of(path, EDITED) for path in missing.values() if os.path.lexists(path)]
    refuse(folder, [*obstacles, *inputs_among(missing.values(), inputs if missing else ())], force)
    kept = keep_copies(folder.parent, obstacles)
    # Import settings first, as in the bundle.
    for name in sorted(missing, key=packed.manifest.pooled.__contains__):
        replace_file(missing[name], packed.pooled[name])
    return kept


def _with_uids(folder: Path, packed: Packed) -> Packed:
    if not (names := [name for name in packed.files if name.endswith(godot_uids.SUFFIXES)]):
        return packed
    whole = hashlib.sha256(packed.manifest.encode()).digest()
    given = {name: godot_uids.with_uid(packed.read(name), folder / name, whole) for name in names}
    return replace(packed, files=packed.files | given)


def save(
    folder: Path, packed: Packed, force: bool, inputs: Iterable[Path | str] = ()
) -> list[Path]:
    """Calls `store`, and turns an OSError into a message for the user."""
    try:
        return store(folder, packed, force, inputs)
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


def survey(
    folder: Path, wanted: Manifest, inputs: Iterable[Path | str] = ()
) -> tuple[staging.Changes, list[Obstacle]]:
    """The files that writing the bundle would change, and all that is in the way of it."""
    ours, unreadable = _ours(folder)
    changes, obstacles = survey_files(folder, ours, wanted.files)
    touched = [*changes, *staging.stale(folder, wanted.files)]
    touched += [manifest.FILE] * (not staging.has_manifest(folder, wanted))
    read = inputs_among((folder / name for name in touched), inputs)
    return changes, [*unreadable, *obstacles, *read]


def survey_files(
    folder: Path, ours: dict[str, str], wanted: dict[str, str]
) -> tuple[staging.Changes, list[Obstacle]]:
    """The files to write and the obstacles to them, given hashes of `ours` and of the `wanted`.

    Files that are right already stay as they are, so that engines do not import them again.
    """
    found = {name: digest_on_disk(folder, name) for name in wanted}
    changes = {name: found[name] for name in wanted if found[name] != wanted[name]}
    # By any letter case, since on Windows and macOS those are one file.
    written = {(name.casefold(), digest) for name, digest in ours.items()}
    obstacles = []
    for name in changes:
        path = folder / name
        parents = (folder / parent for parent in Path(name).parents[:-1])
        if staging.leads_out(folder, name):
            why = "a link that leads out of the bundle"
            obstacles.append(Obstacle(path.parent, why, forcible=False))
        elif files := [each for each in parents if os.path.lexists(each) and not each.is_dir()]:
            obstacles.append(Obstacle(files[0], "a folder has to go here", forcible=False))
        elif os.path.lexists(path) and (name.casefold(), found[name]) not in written:
            obstacles.append(in_place_of(path, EDITED if name in ours else NOT_OURS))
    return changes, obstacles


def edited_in(folder: Path) -> list[Obstacle]:
    """The files of a bundle that differ from the hashes in its manifest."""
    ours, unreadable = _ours(folder)
    return unreadable + survey_files(folder, ours, ours)[1]


def _ours(folder: Path) -> tuple[dict[str, str], list[Obstacle]]:
    """The hashes of the files that the last build wrote, or its manifest as an obstacle."""
    path = folder / manifest.FILE
    if not os.path.lexists(path):
        return {}, []
    try:
        return read_manifest(folder).files, []
    except AssetgenError as error:
        return {}, [in_place_of(path, str(error).replace(str(path), "it").rstrip("."))]


def replace_file(path: Path, data: Contents) -> None:
    """Writes one file so that a failure leaves the earlier one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{fitted_name(path.name)}.{os.getpid()}")
    try:
        with unfinished.open("wb") as file:
            file.writelines(pieces_of(data))
        patiently(path, unfinished.replace, path)
    finally:
        unfinished.unlink(missing_ok=True)
