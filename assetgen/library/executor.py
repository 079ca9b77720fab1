"""The seam between a library's plan and whatever builds its jobs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self

from assetgen.bundle.manifest import Manifest
from assetgen.library.job import Job

TIMEOUT = 600.0
"""Seconds that one job may take."""


@dataclass(frozen=True)
class Outcome:
    """Has either a manifest or an error."""

    job: Job
    manifest: Manifest | None = None
    error: str | None = None


class Executor(Protocol):
    def run(self, jobs: Iterable[Job], out: Path) -> Iterator[Outcome]:
        """One outcome a job, as soon as `out/job.name` is stored. Reads `jobs` as it needs them."""

    def __enter__(self) -> Self: ...

    def __exit__(self, *raised: object) -> None:
        """Ends any work that is still going on."""
