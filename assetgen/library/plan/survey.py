"""Compares a plan with a folder: what is out of date, what is dropped, and what is in the way."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from pathlib import Path

from assetgen.bundle import manifest
from assetgen.bundle.manifest import Manifest
from assetgen.bundle.storage.obstacles import Obstacle, inputs_among
from assetgen.bundle.storage.staging import manifest_in
from assetgen.bundle.storage.store import edited_in
from assetgen.core.paths import relative_path
from assetgen.library.index import entries_in, has_digest
from assetgen.library.job import Failure, Job, LibraryResult
from assetgen.library.plan.jobs import ENGINES, PARAMETERS, Plan, Planned
from assetgen.library.records import ownership
from assetgen.library.records.dependencies import Dependencies
from assetgen.library.records.fresh import stamps_of, why_stale
from assetgen.library.records.ledger import Ledger, Record


class Survey:
    def __init__(self, plan: Plan, ledger: Ledger, owner: str) -> None:
        self.plan, self.ledger, self.owner, self.out = plan, ledger, owner, ledger.out
        self.result = LibraryResult(ledger.out)
        self.dependencies = Dependencies(self.out, plan.library.base, plan.observer)
        self.stale_count = 0
        self.foreign: list[str] = []
        """The bundles of other libraries."""
        self.unrelated: dict[str, Manifest] = {}
        """Bundles that no library built, with the names of this one's assets."""
        self.touched: set[str] = set()
        """Bundles of this library whose files are not as it left them."""
        self.added_engines: dict[str, set[str]] = {}
        """Engines that a single build added to a bundle, which a rebuild keeps."""
        self._unseen, self._stale = iter(plan), bytearray()
        self._read_back: dict[str, set[str]] = defaultdict(set)

    def find_unlisted(self) -> None:
        """Finds recorded bundles that the plan lacks. Call it before `find_stale`."""
        ownership.adopt_claimed(self.ledger)
        names = sorted(n for n in self.ledger.names() if n not in self.plan.library.names)
        records = [each for n in names if (each := self.ledger.get(n)) and each.entry.name == n]
        earlier = self._earlier_names({each.owner for each in records} - {self.owner})
        for record in records:
            if record.owner in earlier:
                record.owner = self.owner
                self.ledger.put(record)
            ours = record.owner == self.owner
            (self.result.unlisted if ours else self.foreign).append(record.entry.name)

    def find_stale(self, enough: int | None = None) -> int:
        """Counts the bundles to build. It stops at `enough`, and the next call goes on."""
        for planned in self._unseen:
            why = self._why(planned)
            self._stale.append(why is not None)
            if why and self.ledger.dry_run:
                self.result.pending[planned.job.name] = why
            self.stale_count += why is not None
            if self.stale_count == enough:
                break
        return self.stale_count

    def stale(self) -> Iterator[Planned]:
        return compress(self.plan, self._stale)

    def in_the_way(self) -> list[Obstacle]:
        """What the run must not replace: bundles that it did not build, and its own inputs."""
        why = "a bundle of {} that this library did not build"
        found = [
            Obstacle(self.out / name / manifest.FILE, why.format(each.origin.recipe))
            for name, each in self.unrelated.items()
        ]
        for name in sorted(self._named_inputs.keys() & (self.touched | self.unrelated.keys())):
            edited = (each.path for each in edited_in(self.out / name))
            found += inputs_among(edited, self._named_inputs[name])
        return found

    def edited(self) -> list[Obstacle]:
        """The files of its bundles that a run repairs, keeping a copy of each."""
        names = sorted(self.touched | self.unrelated.keys())
        return [each for name in names for each in edited_in(self.out / name)]

    def inputs_in(self, name: str) -> tuple[str, ...]:
        """The files in the bundle `name` that this library reads as inputs."""
        return (*self._named_inputs.get(name, ()), *self._read_back.get(name, ()))

    @cached_property
    def _named_inputs(self) -> dict[str, list[str]]:
        found, out = defaultdict(list), os.path.realpath(self.out)
        for file in self.plan.library.files():
            if (path := Path(os.path.realpath(file))).is_relative_to(out):
                found[path.relative_to(out).parts[0]].append(file)
        return dict(found)

    def _earlier_names(self, others: set[str]) -> set[str]:
        """The owners among `others` that are this library's file under an earlier name."""
        lost = {owner for owner in others if ownership.file_is_gone(owner, self.out)}
        if not lost:
            return lost
        owners = {each.owner for name in self.plan.names() if (each := self.ledger.get(name))}
        # With no asset in common, only a newcomer in the same folder is taken for the same file.
        return lost & owners if owners else {o for o in lost if _in_same_folder(o, self.owner)}

    def _why(self, planned: Planned) -> str | None:
        """Why the bundle must be built, or None. Refreshes the record of an up-to-date one."""
        job = planned.job
        if not (record := self.ledger.get(job.name)):
            self._inspect_existing(job, None)
            return "new"
        if self._belongs_to_another(record, planned):
            owner = os.path.normpath(self.out.resolve() / record.owner)
            error = f"{owner} has a bundle of that name here. Rename one, or pass --force."
            self.result.failures.append(Failure(job, error))
            return None
        stamps = stamps_of(self.out, job.name, record.files | record.pooled)
        if why := why_stale(self.out, record, planned.key, self._changed_reads(record), stamps):
            if stamps != record.stamps or why.endswith("edited"):
                self.touched.add(job.name)
            self._inspect_existing(job, record)
            return why
        self.result.unchanged += 1
        taken_over = record.owner != self.owner and not self._is_claimed(record)
        moved = record.way_out != planned.out and (taken_over or record.owner == self.owner)
        if stamps != record.stamps or not record.listed or taken_over or moved:
            record.stamps, record.listed = stamps, True
            if taken_over or moved:
                record.owner, record.way_out = self.owner, planned.out
                record.entry.command = planned.command
            self.ledger.put(record)
        return None

    def _changed_reads(self, record: Record) -> list[str]:
        changed: list[str] = []
        for check in map(self.dependencies.check, record.reads):
            changed += check.changed
            for file in check.in_output:
                inside = relative_path(os.path.realpath(self.out), os.path.realpath(file))
                name = inside.partition("/")[0]
                # Its own next build tells whether it still reads from its own bundle.
                if name != record.entry.name:
                    self._read_back[name].add(file)
        return changed

    def _inspect_existing(self, job: Job, record: Record | None) -> None:
        """Notes whether the bundle on disk is someone else's, and any engines added to it."""
        if not os.path.lexists(f"{self.out}/{job.name}/{manifest.FILE}"):
            return
        folder = self.out / job.name
        if not (found := manifest_in(folder)):
            return
        listed = record.key.get(ENGINES, "").split(",") if record else ()
        added = {*found.engines} - {*listed, *job.engines}
        ours = (
            (record and ownership.is_as_recorded(folder, found, record))
            or has_digest(folder, self._indexed.get(job.name))
            or ((record or not added) and ownership.is_as_ordered(found, job))
        )
        if not ours:
            self.unrelated[job.name] = found
        if added:
            self.added_engines[job.name] = added

    @cached_property
    def _indexed(self) -> dict[str, str]:
        """Each indexed bundle's digest, for checkouts that have the index but not the records."""
        return {entry.name: entry.digest for entry in entries_in(self.out)}

    def _belongs_to_another(self, record: Record, planned: Planned) -> bool:
        return (
            record.owner != self.owner
            and not planned.job.force
            and record.key.get(PARAMETERS) != planned.key[PARAMETERS]
            and self._is_claimed(record)
        )

    def _is_claimed(self, record: Record) -> bool:
        return record.listed and (self.out / record.owner).is_file()


def _in_same_folder(owner: str, other: str) -> bool:
    return not other.startswith("<") and Path(owner).parent == Path(other).parent
