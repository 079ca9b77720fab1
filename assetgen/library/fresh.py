"""Whether a bundle on disk is what its job would build."""

from pathlib import Path

from assetgen.bundle import manifest
from assetgen.bundle.manifest import digest_on_disk, read_manifest
from assetgen.bundle.staging import STAGING
from assetgen.errors import AssetgenError
from assetgen.library.index import digest_of
from assetgen.library.ledger import Record, Stamp, stamp


def stamps_of(out: Path, name: str, files: dict[str, str]) -> dict[str, Stamp | None]:
    return {file: stamp(f"{out}/{name}/{file}") for file in (manifest.FILE, *files, STAGING)}


def why_stale(
    out: Path, record: Record, key: dict[str, str], stamps: dict[str, Stamp | None]
) -> str | None:
    """In words, or None if it is up to date. `stamps` are those of its files now."""
    if record.key != key:
        changed = [part for part in key | record.key if key.get(part) != record.key.get(part)]
        return f"{', '.join(changed)} changed"
    for file, found in stamps.items():
        if file == STAGING:
            if found:
                return "a build was cut short"
        elif found is None:
            return f"{file} is missing"
        elif found != record.stamps.get(file) and not is_intact(out, record, file):
            return f"{file} is damaged or edited"
    return None


def is_intact(out: Path, record: Record, file: str) -> bool:
    folder = out / record.entry.name
    if file != manifest.FILE:
        return digest_on_disk(folder, file) == record.files[file]
    try:
        return digest_of(read_manifest(folder)) == record.entry.digest
    except AssetgenError:
        return False
