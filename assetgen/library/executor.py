"""The seam between a library's plan and whatever builds its jobs."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self

from assetgen.bundle.manifest import Manifest
from assetgen.bundle.pack import Packed
from assetgen.bundle.store import store
from assetgen.errors import AssetgenError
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
    def prepare(self, count: int) -> None:
        """At least this many jobs are coming, so workers can load while the caller plans."""

    def run(self, jobs: Iterable[Job], out: Path) -> Iterator[Outcome]:
        """One outcome a job, as soon as `out/job.name` is stored. Reads `jobs` as it needs them."""

    def __enter__(self) -> Self: ...

    def __exit__(self, *raised: object) -> None:
        """Ends any work that is still going on."""


def checked_timeout(seconds: float) -> float:
    if math.isnan(seconds) or seconds <= 0:
        raise AssetgenError(f"The timeout must be more than 0 seconds, not {seconds}.")
    return seconds


def stored(job: Job, packed: Packed, out: Path) -> Manifest:
    folder = out / job.name
    try:
        store(folder, packed, job.force)
    except OSError as error:
        raise AssetgenError(f"Cannot write {folder}: {error}.") from error
    return packed.manifest
