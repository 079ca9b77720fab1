"""What a library run did, or would do."""

from dataclasses import dataclass, field
from pathlib import Path

from assetgen.library.job import Job


@dataclass(frozen=True)
class Failure:
    """An asset of a library that could not be built, and why."""

    job: Job
    error: str

    def described(self, program: str) -> str:
        lines = [*self.error.splitlines(), f"Reproduce it with: {self.job.command(program)}"]
        return "\n  ".join([f"FAILED {self.job.name}", *lines])


@dataclass
class LibraryResult:
    """What a library run did, or in a dry run what it would do."""

    folder: Path
    built: int = 0
    unchanged: int = 0
    failures: list[Failure] = field(default_factory=list)
    pending: dict[str, str] = field(default_factory=dict)
    """From a dry run: the bundles that it would build, and why."""
    unlisted: list[str] = field(default_factory=list)
    """Bundles that the library no longer lists, which `prune` removes."""
    replaced: list[Path] = field(default_factory=list)
    """The copies that were kept of damaged, edited or foreign files, before replacing them."""

    @property
    def ok(self) -> bool:
        return not self.failures
