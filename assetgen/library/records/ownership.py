"""Tells who built a bundle, since libraries and single builds can share an output folder."""

from contextlib import suppress
from pathlib import Path

import msgspec

from assetgen.authoring.project import using_project
from assetgen.bundle.manifest import Manifest, Origin
from assetgen.bundle.storage.staging import manifest_in
from assetgen.bundle.storage.store import settle
from assetgen.commands.build import WINDMAP_SET
from assetgen.core.errors import AssetgenError
from assetgen.core.paths import relative_path
from assetgen.library.index import entry_of, has_digest
from assetgen.library.job import Job, origin_of
from assetgen.library.records.fresh import stamps_of
from assetgen.library.records.ledger import Ledger, Record
from assetgen.library.records.observations import short_hash


def owner_of(file: Path | None, out: Path) -> str:
    """A library's name in the records: its file's path from `out`, so both can move together."""
    return relative_path(out.resolve(), file.resolve()) if file else "<python>"


def file_is_gone(owner: str, out: Path) -> bool:
    return not owner.startswith("<") and not (out / owner).is_file()


def origin_digest(origin: Origin) -> str:
    plain = msgspec.json.decode(msgspec.json.encode(origin))
    return short_hash(msgspec.json.encode(plain, order="sorted"))


def is_as_recorded(folder: Path, found: Manifest, record: Record) -> bool:
    """Whether it is the recorded bundle, or that asset built again by the gallery's command."""
    return has_digest(folder, record.entry.digest) or origin_digest(found.origin) == record.origin


def is_as_ordered(found: Manifest, job: Job) -> bool:
    """Whether it has the job's recipe, seed, settings and inputs."""
    windmap_set = job.settings.get(WINDMAP_SET.name, WINDMAP_SET.default)
    if found.model and found.model.windmap_set != windmap_set and not job.conversion:
        return False
    try:
        with using_project(Path(job.project)):
            return origin_digest(found.origin) == origin_digest(origin_of(job))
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
        if found and has_digest(folder, claim.digest) and not recorded:
            entry = entry_of(found, {}, "", stamps_of(ledger.out, name, found.hashes))
            owner, files = claim.owner, found.files
            record = Record(entry=entry, owner=owner, listed=False, key={}, files=files, stamps={})
            ledger.put(record)
        ledger.release(name)
