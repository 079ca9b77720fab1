"""Whose bundle a folder holds, when libraries and single builds share one output folder."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from assetgen.authoring.project import using_project
from assetgen.bundle.manifest import Manifest, Origin, read_manifest
from assetgen.bundle.storage.store import settle
from assetgen.commands.build import WINDMAP_SET
from assetgen.core.errors import AssetgenError
from assetgen.library.index import digest_of, entry_of
from assetgen.library.job import Job
from assetgen.library.records.ledger import Ledger, Record


def owner_of(file: Path | None, out: Path) -> str:
    """The way from the folder to the library's file, which holds when both move together."""
    if file is None:
        return "<python>"
    if file.resolve().anchor != out.resolve().anchor:
        return file.resolve().as_posix()
    return os.path.relpath(file.resolve(), out.resolve()).replace(os.sep, "/")


def has_lost_its_file(owner: str, out: Path) -> bool:
    return not owner.startswith("<") and not (out / owner).is_file()


def manifest_in(folder: Path) -> Manifest | None:
    try:
        return read_manifest(folder)
    except AssetgenError:
        return None


def origin_digest(origin: Origin) -> str:
    plain = msgspec.json.decode(msgspec.json.encode(origin))
    return hashlib.sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()[:16]


def is_as_recorded(found: Manifest, record: Record) -> bool:
    """Whether it is the recorded bundle, or that asset built again by the gallery's command."""
    return digest_of(found) == record.entry.digest or origin_digest(found.origin) == record.origin


def is_as_ordered(found: Manifest, job: Job) -> bool:
    """Whether it has the job's recipe, seed, settings and inputs."""
    windmap_set = job.settings.get(WINDMAP_SET.name, WINDMAP_SET.default)
    if found.model and found.model.windmap_set != windmap_set:
        return False
    try:
        with using_project(Path(job.project)):
            return origin_digest(found.origin) == origin_digest(job.order().origin)
    except AssetgenError:
        return False


def adopt_claimed(ledger: Ledger) -> None:
    """Records the bundles that a killed run had stored, as out of date and out of the index."""
    for name, claim in ledger.claims():
        folder = ledger.out / name
        if not ledger.dry_run:
            with suppress(AssetgenError):
                settle(folder)
        found, record = manifest_in(folder), ledger.get(name)
        recorded = record and record.entry.digest == claim.digest
        if found and digest_of(found) == claim.digest and not recorded:
            entry = entry_of(found, {}, "", folder)
            ledger.put(
                Record(
                    entry=entry,
                    owner=claim.owner,
                    listed=False,
                    key={},
                    files=found.files,
                    stamps={},
                )
            )
        ledger.release(name)
