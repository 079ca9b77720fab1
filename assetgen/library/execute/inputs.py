"""Works out which of the user's files a job needs on a cluster, by checking what it read there."""

from collections import Counter
from pathlib import Path

from assetgen.authoring.project import CATALOGUES
from assetgen.authoring.reads import Read, entries_of
from assetgen.core.errors import AssetgenError
from assetgen.library.execute.mirror import Attempt, RemoteJob, RemoteRead
from assetgen.library.job import Job
from assetgen.library.records.observations import ABSENT, CHANGED_IN_BUILD, Observations, Observer

MAX_ATTEMPTS = 100

Needs = tuple[Read, ...] | tuple[str, ...]
"""The reads, or paths of files, that one batch of files is sent for."""


class InputFinder:
    """Tracks one job's attempts, adding the files that each looked for and did not find."""

    def __init__(self, job: Job, observer: Observer) -> None:
        self.job, self.remote, self._observer = job, RemoteJob.of(job), observer
        # With their names there, the user's recipes hide the stock ones from the first attempt.
        listings = (Read("listing", str(Path(job.project, each.subfolder))) for each in CATALOGUES)
        self.needs: list[Needs] = [
            *((read,) for read in listings if observer[read]),
            *((path,) for path in dict.fromkeys(job.inputs)),
            *job.input_sets,
        ]
        self._attempts = 0
        self._asked: set[Read] = set()
        self._kinds_asked: Counter[tuple[Path, str]] = Counter()

    def accepted(self, attempt: Attempt) -> Observations | None:
        """What the attempt read if it matches the user's files, or None if it must run again.

        Raises if no attempt can.
        """
        self._attempts += 1
        observations: Observations = {}
        missed: list[tuple[Read, RemoteRead]] = []
        beyond_reach: list[tuple[Read, RemoteRead]] = []
        for seen in attempt.reads:
            read = self.remote.local_read(seen)
            here = self._observer[read]
            changing_there = seen.state == CHANGED_IN_BUILD and seen.within == "machine"
            if seen.state == here or changing_there:
                observations[read] = seen.state
            elif here != ABSENT:
                (missed if seen.within == "mirror" else beyond_reach).append((read, seen))
            # Anything else is the worker's own, such as a cache that a recipe keeps.
        if wanted := [read for read, _ in missed if read not in self._asked]:
            if self._attempts == MAX_ATTEMPTS:
                raise AssetgenError(
                    f"After {MAX_ATTEMPTS} attempts it still asks for more files, such as "
                    f"{wanted[0].path}. List them in the entry's inputs."
                )
            listed = {Path(read.path) for read in observations if read.kind == "listing"}
            for read in wanted:
                self._ask_for(read, listed)
            return None
        for read, _ in missed:
            raise AssetgenError(f"{read.path} changed during the run. Run again.")
        for read, seen in beyond_reach:
            if seen.within == "stock":
                raise AssetgenError(
                    f"A worker's stock {seen.path} differs from {read.path}. "
                    "Install the same assetgen on every worker."
                )
            raise AssetgenError(
                f"It reads {read.path} by its absolute path, and a worker has none or another. "
                "Name it in a setting, or reach it from the recipe's __file__."
            )
        return observations

    def _ask_for(self, read: Read, listed: set[Path]) -> None:
        path, needs = Path(read.path), [read]
        if read.kind == "content" and path.parent in listed:
            self._kinds_asked[path.parent, path.suffix] += 1
            # It is going through a folder, which would take an attempt for each file.
            if self._kinds_asked[path.parent, path.suffix] == 2:
                others = (path.parent / entry for entry in entries_of(str(path.parent)) or ())
                alike = (each for each in others if each.suffix == path.suffix and each.is_file())
                needs = [Read("content", str(each)) for each in alike]
        if read not in self._asked:
            self._asked.update(needs)
            self.needs.append(tuple(needs))


def reads_of(needs: Needs) -> list[Read]:
    return [Read("content", each) if isinstance(each, str) else each for each in needs]
