"""Decides whether a bundle on disk is still what its job would build."""

from pathlib import Path

from assetgen.authoring.reads import Stamp
from assetgen.bundle import manifest
from assetgen.bundle.manifest import digest_on_disk
from assetgen.bundle.storage.staging import STAGING
from assetgen.library.index import has_digest
from assetgen.library.records.ledger import Record
from assetgen.library.records.stamps import proves_unchanged, stamp

_MOST_NAMED = 6


def stamps_of(out: Path, name: str, files: dict[str, str]) -> dict[str, Stamp | None]:
    return {file: stamp(f"{out}/{name}/{file}") for file in (manifest.FILE, *files, STAGING)}


def why_stale(
    out: Path,
    record: Record,
    key: dict[str, str],
    reads: list[str],
    stamps: dict[str, Stamp | None],
) -> str | None:
    """Why the bundle must be built again, in words, or None if it is up to date.

    `reads` are those that have changed, and `stamps` are those of its files now.
    """
    if not record.key:
        return "a run was cut short"
    if record.key != key or reads:
        parts = [part for part in key | record.key if key.get(part) != record.key.get(part)]
        changed = list(dict.fromkeys(parts + reads))
        more = f" and {len(changed) - _MOST_NAMED:,} more" * (len(changed) > _MOST_NAMED)
        return f"{', '.join(changed[:_MOST_NAMED])}{more} changed"
    for file, found in stamps.items():
        if file == STAGING:
            if found:
                return "a build was cut short"
        elif found is None:
            return f"{file} is missing"
        elif not proves_unchanged(found, record.stamps.get(file)) and not is_intact(
            out, record, file
        ):
            return f"{file} is damaged or edited"
    return None


def is_intact(out: Path, record: Record, file: str) -> bool:
    folder = out / record.entry.name
    if file != manifest.FILE:
        return digest_on_disk(folder, file) == record.files[file]
    return has_digest(folder, record.entry.digest)
