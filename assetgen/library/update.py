"""Builds, records and prunes bundles as a survey found necessary."""

import errno
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from assetgen.authoring.project import project_folder
from assetgen.bundle import manifest
from assetgen.bundle.manifest import Manifest
from assetgen.bundle.storage.obstacles import NOT_OURS, Obstacle, keep_copies
from assetgen.library import removal
from assetgen.library.execute.executor import Executor, Outcome
from assetgen.library.index import Index, entry_of
from assetgen.library.job import Failure, Job
from assetgen.library.plan.jobs import Planned
from assetgen.library.plan.survey import Survey
from assetgen.library.progress import Progress
from assetgen.library.records.fresh import stamp, stamps_of
from assetgen.library.records.ledger import Record
from assetgen.library.records.ownership import origin_digest


class Update:
    """Brings a folder up to date, keeping only the running jobs in memory."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._result = survey, survey.result
        self._ledger, self._out = survey.ledger, survey.out
        self._under_way: dict[str, Planned] = {}

    def build(self, executor: Executor, progress: Progress) -> None:
        for outcome in executor.run(self._jobs(), self._out):
            planned = self._under_way.pop(outcome.job.name)
            if outcome.manifest:
                self._record(planned, outcome.manifest, outcome)
                self._result.built += 1
                self._result.replaced += outcome.replaced
            elif f"[Errno {errno.ENOSPC}]" in (outcome.error or ""):
                # Every job after it would fail too.
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            else:
                self._result.failures.append(_failure(planned.job, outcome.error or ""))
            progress.advance(planned.job.name, failed=not outcome.manifest)

    def retire(self, prune: bool) -> None:
        """Takes the unlisted bundles out of the index, and with `prune` off the disk."""
        for name in list(self._result.unlisted):
            record = self._ledger.get(name)
            # Where letter case does not count, a renamed bundle has taken over the record.
            if not record or record.entry.name != name:
                continue
            if prune and not self._survey.inputs_in(name):
                removal.prune(self._out, record)
                self._ledger.forget(name)
                continue
            if prune:
                # It is spared as an input, so it must not be reported as removed.
                self._result.unlisted.remove(name)
            if record.listed:
                record.listed = False
                self._ledger.put(record)
        if prune:
            removal.prune_unfinished(self._out)
        if self._result.built or (prune and self._result.unlisted):
            records = filter(None, map(self._ledger.get, self._ledger.names()))
            self._survey.dependencies.keep_only(name for each in records for name in each.reads)

    def index(self) -> Index:
        """This library's bundles in the order of its file, then those of others in the folder."""
        entries = []
        for name in chain(self._survey.plan.names(), self._survey.foreign):
            record = self._ledger.get(name)
            if record and record.listed and stamp(f"{self._out}/{name}/{manifest.FILE}"):
                entries.append(record.entry)
        return Index(assets=entries)

    def _jobs(self) -> Iterator[Job]:
        survey = self._survey
        for planned in survey.stale():
            job = planned.job
            if unrelated := survey.unrelated.get(job.name):
                paths = (self._out / job.name / file for file in (manifest.FILE, *unrelated.files))
                whole = (Obstacle(path, NOT_OURS) for path in paths if path.is_file())
                self._result.replaced += keep_copies(self._out, whole)
            self._under_way[job.name] = planned
            yield job.replace(
                # Damage looks just like an edit, so both are repaired, and a copy is kept.
                force=job.force or job.name in survey.touched,
                engines=tuple(sorted({*job.engines, *survey.added_engines.get(job.name, ())})),
                owner=survey.owner,
                protected=survey.inputs_in(job.name),
            )

    def _record(self, planned: Planned, built: Manifest, outcome: Outcome) -> None:
        survey, name = self._survey, built.name
        if name in survey.touched and (earlier := self._ledger.get(name)):
            removal.remove_outdated(self._out, earlier, built, outcome)
        stamps = stamps_of(self._out, name, built.hashes)
        record = Record(
            entry=entry_of(built, planned.written, planned.command, stamps),
            owner=survey.owner,
            key=planned.key,
            files=built.files,
            pooled=built.pooled,
            stamps=stamps,
            reads=survey.dependencies.store(outcome.observations),
            origin=origin_digest(built.origin),
            way_out=planned.out,
        )
        self._ledger.put(record)
        self._ledger.release(name)


def _failure(job: Job, error: str) -> Failure:
    if Path(job.project) != project_folder():
        error += f"\nRun the command below in {job.project}, whose recipes the library uses."
    return Failure(job, error)
