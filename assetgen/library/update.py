"""Brings a folder up to date with a plan, holding only the jobs that are under way."""

import errno
import os
from collections.abc import Iterator
from itertools import chain, compress
from pathlib import Path

from assetgen.bundle import manifest
from assetgen.bundle.manifest import Manifest
from assetgen.library import removal
from assetgen.library.executor import Executor
from assetgen.library.fresh import stamps_of, why_stale
from assetgen.library.index import Index, entry_of
from assetgen.library.job import Job
from assetgen.library.ledger import Ledger, Record, stamp
from assetgen.library.plan import PARAMETERS, Plan, Planned
from assetgen.library.progress import Progress
from assetgen.library.result import Failure, LibraryResult


class Update:
    def __init__(self, plan: Plan, ledger: Ledger, owner: str, dry_run: bool) -> None:
        self.result = LibraryResult(ledger.out)
        self._plan, self._ledger, self._owner, self._dry_run = plan, ledger, owner, dry_run
        self._out = ledger.out
        self._unseen, self._stale, self._stale_count = iter(plan), bytearray(), 0
        self._under_way: dict[str, Planned] = {}
        self._foreign: list[str] = []

    def survey(self, enough: int | None = None) -> int:
        """How many bundles need building. Stops at `enough`, and the next call goes on."""
        for planned in self._unseen:
            why = self._why(planned)
            self._stale.append(why is not None)
            if why and self._dry_run:
                self.result.pending[planned.job.name] = why
            self._stale_count += why is not None
            if self._stale_count == enough:
                break
        return self._stale_count

    def find_unlisted(self) -> None:
        for name in sorted(n for n in self._ledger.names() if n not in self._plan.library.names):
            if (record := self._ledger.get(name)) and record.entry.name == name:
                (self.result.unlisted if record.owner == self._owner else self._foreign).append(
                    name
                )

    def build(self, executor: Executor, progress: Progress) -> None:
        for outcome in executor.run(self._jobs(), self._out):
            planned = self._under_way.pop(outcome.job.name)
            if outcome.manifest:
                self._record(planned, outcome.manifest)
                self.result.built += 1
            elif f"[Errno {errno.ENOSPC}]" in (outcome.error or ""):
                # Every job after it would fail too.
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            else:
                self.result.failures.append(Failure(planned.job, outcome.error or ""))
            progress.advance(planned.job.name, failed=not outcome.manifest)

    def retire(self, prune: bool) -> None:
        """Takes the unlisted bundles out of the index, and with `prune` off the disk."""
        for name in self.result.unlisted:
            record = self._ledger.get(name)
            # Where letter case does not count, a renamed bundle has taken over the record.
            if not record or record.entry.name != name:
                continue
            if prune:
                removal.prune(self._out, record)
                self._ledger.forget(name)
            elif record.listed:
                record.listed = False
                self._ledger.put(record)
        if prune:
            removal.prune_unfinished(self._out)

    def index(self) -> Index:
        """This library's bundles in the order of its file, then those of others in the folder."""
        entries = []
        for name in chain(self._plan.names(), self._foreign):
            record = self._ledger.get(name)
            if record and record.listed and stamp(f"{self._out}/{name}/{manifest.FILE}"):
                entries.append(record.entry)
        return Index(assets=entries)

    def _why(self, planned: Planned) -> str | None:
        job = planned.job
        if not (record := self._ledger.get(job.name)):
            return "new"
        if self._is_anothers(record, planned):
            owner = os.path.normpath(self._out.resolve() / record.owner)
            error = f"{owner} has a bundle of that name here. Rename one, or pass --force."
            self.result.failures.append(Failure(job, error))
            return None
        stamps = stamps_of(self._out, job.name, record.files)
        if why := why_stale(self._out, record, planned.key, stamps):
            return why
        self.result.unchanged += 1
        if not self._dry_run and (stamps != record.stamps or not record.listed):
            record.stamps, record.listed = stamps, True
            self._ledger.put(record)
        if not self._dry_run and record.owner != self._owner and not self._is_claimed(record):
            record.owner = self._owner
            self._ledger.put(record)
        return None

    def _is_anothers(self, record: Record, planned: Planned) -> bool:
        return (
            record.owner != self._owner
            and not planned.job.force
            and record.key.get(PARAMETERS) != planned.key[PARAMETERS]
            and self._is_claimed(record)
        )

    def _is_claimed(self, record: Record) -> bool:
        return record.listed and (self._out / record.owner).is_file()

    def _jobs(self) -> Iterator[Job]:
        for planned in compress(self._plan, self._stale):
            job = planned.job
            record = None if job.force else self._ledger.get(job.name)
            if record and record.stamps != stamps_of(self._out, job.name, record.files):
                self.result.replaced += removal.set_aside(self._out, record)
            self._under_way[job.name] = planned
            yield job

    def _record(self, planned: Planned, built: Manifest) -> None:
        # The worker may have read either version of a file that was saved during the run.
        edited = filter(self._plan.library.sources.edited_since_read, planned.files)
        record = Record(
            entry=entry_of(built, planned.written, planned.command, self._out / built.name),
            owner=self._owner,
            key=planned.key | {file.name: "" for file in edited},
            files=built.files,
            stamps=stamps_of(self._out, built.name, built.files),
        )
        self._ledger.put(record)


def owner_of(file: Path | None, out: Path) -> str:
    """The way from the folder to the library's file, which holds when both move together."""
    if file is None:
        return "<python>"
    if file.resolve().anchor != out.resolve().anchor:
        return str(file.resolve())
    return os.path.relpath(file.resolve(), out.resolve())
