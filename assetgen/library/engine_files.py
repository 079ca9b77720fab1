"""The engines' shaders and scripts, which a library holds once for all its bundles."""

from pathlib import Path

import msgspec

from assetgen.bundle.manifest import digest, digest_on_disk
from assetgen.bundle.storage.obstacles import Obstacle, keep_copies, refuse
from assetgen.bundle.storage.staging import leads_out
from assetgen.bundle.storage.store import replace_file, survey_files
from assetgen.core.errors import AssetgenError
from assetgen.engines.library_files import FOLDER as FOLDER, HASHES, files_for, hashes_in
from assetgen.formats import godot_uids


def engine_obstacles(out: Path, engines: tuple[str, ...]) -> list[Obstacle]:
    """The user's files that `write_engine_files` would have to replace."""
    return survey_files(out, hashes_in(out), _digests(files_for(engines)))[1] if engines else []


def write_engine_files(
    out: Path, engines: tuple[str, ...], force: bool, dry_run: bool
) -> list[Path]:
    """Writes the engines' files, and returns the backups of any that `force` replaced.

    The files of other engines stay, since another library may need them.
    """
    if not engines:
        return []
    files = files_for(engines)
    wanted, ours = _digests(files), hashes_in(out)
    if (out / FOLDER / "manifest.json").exists():
        raise AssetgenError(f"{out / FOLDER} is a bundle, where engine files have to go. Move it.")
    changes, obstacles = survey_files(out, ours, wanted)
    refuse(out, obstacles, force)
    if dry_run:
        return []
    kept = keep_copies(out, obstacles)
    for name in changes:
        data = files[name]
        if name.endswith(godot_uids.SUFFIXES):
            data = godot_uids.with_uid(data, out / name)
        replace_file(out / name, data)
    folders = tuple(f"{FOLDER}/{name}/" for name in engines)
    stale = {name for name in ours if name.startswith(folders)} - wanted.keys()
    spelt = set(map(str.casefold, wanted))
    for name in stale:
        unedited = not leads_out(out, name) and digest_on_disk(out, name) == ours[name]
        if unedited and name.casefold() not in spelt:
            (out / name).unlink()
    hashes = {name: ours[name] for name in ours.keys() - stale} | wanted
    if hashes != ours:
        replace_file(out / HASHES, msgspec.json.encode(hashes, order="sorted"))
    return kept


def _digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: digest(name, data) for name, data in files.items()}
