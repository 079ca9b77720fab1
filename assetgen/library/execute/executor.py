"""The interface between a library's plan and whatever builds its jobs."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from assetgen.bundle.manifest import Manifest
from assetgen.bundle.pack import Packed
from assetgen.bundle.storage.store import save
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.library.index import digest_of
from assetgen.library.job import Job
from assetgen.library.records.ledger import Claim, Ledger
from assetgen.library.records.observations import Observations, files_among


@dataclass(frozen=True)
class Outcome(Replaceable):
    """The result of one job: either a manifest or an error."""

    job: Job
    manifest: Manifest | None = None
    error: str | None = None
    observations: Observations = field(default_factory=dict)
    """What the build read."""
    replaced: list[Path] = field(default_factory=list)
    """The copies that were kept of files in its way."""


class Executor(ABC):
    def __init__(self, timeout: float) -> None:
        if math.isnan(timeout) or timeout <= 0:
            raise AssetgenError(f"The timeout must be more than 0 seconds, not {timeout}.")
        self.timeout = timeout
        self._runs = ExitStack()

    def prepare(self, count: int) -> None:  # noqa: B027
        """Says that at least `count` jobs are coming, so that workers can start early."""

    @abstractmethod
    def run(self, jobs: Iterable[Job], out: Path) -> Iterator[Outcome]:
        """Builds the jobs, yielding each outcome once `out/job.name` is stored. Reads lazily."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        """Ends any work that is still going on."""
        self._runs.close()


def stored(job: Job, packed: Packed, observations: Observations, out: Path) -> Outcome:
    """Saves a built bundle, after claiming it so that a killed run can still tell its owner."""
    if job.owner:
        Ledger(out).claim(job.name, Claim(job.owner, digest_of(packed.manifest)))
    kept = save(out / job.name, packed, job.force, (*job.protected, *files_among(observations)))
    return Outcome(job, packed.manifest, observations=observations, replaced=kept)
