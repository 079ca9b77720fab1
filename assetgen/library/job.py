"""A library's jobs: how one is built, and the result of a run of them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from assetgen.authoring.project import project_folder, using_project
from assetgen.authoring.reads import Reads, recording, watch_existence_checks
from assetgen.authoring.siblings import forgetting_imports
from assetgen.bundle.manifest import Origin
from assetgen.bundle.pack import Packed
from assetgen.commands.build import BUILD_SETTINGS, packed_order
from assetgen.commands.make import Order, order
from assetgen.commands.words import options, quoted
from assetgen.core.copying import Replaceable
from assetgen.engines import compact_for, equip
from assetgen.library import engine_files
from assetgen.renderer.backend import choose_backend

if TYPE_CHECKING:
    # The readers of models would be a tenth of every command's and worker's start.
    from assetgen.library.conversion import Conversion

Preview: TypeAlias = Literal["none", "still", "loop"]


@dataclass(frozen=True)
class Job(Replaceable):
    """All that is needed to build one bundle of a library."""

    recipe: str
    """A name, or the absolute path of a file."""
    name: str
    seed: int = 0
    settings: dict[str, Any] = field(default_factory=dict)
    """Paths in them, those inside a mix too, are absolute and spelt as in `inputs`."""
    preview: Preview = "none"
    force: bool = False
    inputs: tuple[str, ...] = ()
    """Absolute paths of the files that it is known to need. A cluster asks for any others."""
    engines: tuple[str, ...] = ()
    input_sets: tuple[tuple[str, ...], ...] = ()
    """The files of each pattern in the entry's `inputs`. Jobs share these tuples."""
    project: str = field(default_factory=lambda: str(project_folder()))
    """The folder in which names are looked up."""
    owner: str = ""
    """The library that it is built for."""
    protected: tuple[str, ...] = ()
    """Files in its bundle that the library reads, and so must not change."""
    compact: bool = False
    conversion: "Conversion | None" = None
    """With one, `recipe` is the absolute path of the model that it is run on."""

    def command(self, program: str = "assetgen", out: str = "") -> str:
        """The command line that builds this bundle alone."""
        if self.conversion:
            words = [*self.conversion.words(self.recipe, self.settings), "--name", self.name]
        else:
            words = ["build", self.recipe, "--name", self.name, *options(self.seed, self.settings)]
        words += [word for name in self.engines for word in ("--engine", name)]
        words += ["--compact"] if self.compact else ["--no-preview"] * (self.preview == "none")
        words += ["--out", out] * bool(out)
        return f"{program} {quoted(words)}"


def order_of(job: Job) -> Order:
    return order(job.recipe, job.seed, job.settings, *BUILD_SETTINGS)


def origin_of(job: Job) -> Origin:
    if job.conversion:
        from assetgen.library.conversion import converted_origin

        return converted_origin(job.conversion, job.recipe, job.settings)
    return order_of(job).origin


def produce(job: Job, reads: Reads | None = None) -> Packed:
    """Builds the job's bundle in memory. The files that the recipe reads are added to `reads`."""
    with using_project(Path(job.project), in_every_thread=True):
        drawn, loop = job.preview != "none", job.preview == "loop"
        if job.conversion:
            from assetgen.library.conversion import converted

            if drawn:
                choose_backend()
            with recording(reads):
                made = converted(job.conversion, job.recipe, job.name, job.settings)
            made.finish(drawn, loop, thumbnail=True)
            packed = made.packed
        else:
            with recording(reads) as reads:
                ordered = replace(order_of(job), reads=reads)
            packed, _ = packed_order(ordered, job.name, drawn, loop=loop, thumbnail=True)
    if job.compact:
        compact_for(packed, job.engines, in_library=True)
    equip(packed, job.engines, f"../{engine_files.FOLDER}")
    return packed


@contextmanager
def watched() -> Iterator[Reads]:
    """Collects one build's reads in a worker, whose cached imports would otherwise hide some."""
    watch_existence_checks()
    here = Path.cwd()
    with forgetting_imports():
        yield Reads()
    # The recipe may have changed the working folder.
    os.chdir(here)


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
