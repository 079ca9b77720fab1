"""The engines' shaders and scripts, which a library holds once for all its bundles."""

from pathlib import Path

import msgspec

from assetgen.bundle.manifest import Inside, digest, digest_on_disk
from assetgen.bundle.staging import leads_out
from assetgen.bundle.store import changes_over, replace_file
from assetgen.engines import shared_files
from assetgen.errors import AssetgenError

FOLDER = "engine_files"
_HASHES = f"{FOLDER}/.hashes.json"


def write_engine_files(out: Path, engines: tuple[str, ...], force: bool, dry_run: bool) -> None:
    """Keeps edited files, and those of other engines, which another library may need."""
    if not engines:
        return
    files = {f"{FOLDER}/{path}": data for path, data in shared_files(engines).items()}
    wanted = {name: digest(name, data) for name, data in files.items()}
    ours = _hashes(out)
    if (out / FOLDER / "manifest.json").exists():
        raise AssetgenError(f"{out / FOLDER} is a bundle, where engine files have to go. Move it.")
    changes = changes_over(out, ours, wanted, force)
    if dry_run:
        return
    for name in changes:
        replace_file(out / name, files[name])
    folders = tuple(f"{FOLDER}/{name}/" for name in engines)
    stale = {name for name in ours if name.startswith(folders)} - wanted.keys()
    spelt = set(map(str.casefold, wanted))
    for name in stale:
        unedited = not leads_out(out, name) and digest_on_disk(out, name) == ours[name]
        if unedited and name.casefold() not in spelt:
            (out / name).unlink()
    hashes = {name: ours[name] for name in ours.keys() - stale} | wanted
    if hashes != ours:
        replace_file(out / _HASHES, msgspec.json.encode(hashes, order="sorted"))


def _hashes(out: Path) -> dict[str, str]:
    """Of the files that earlier runs wrote. Without them, any file that differs is the user's."""
    try:
        return msgspec.json.decode((out / _HASHES).read_bytes(), type=dict[Inside, str])
    except (FileNotFoundError, NotADirectoryError, msgspec.MsgspecError):
        return {}
