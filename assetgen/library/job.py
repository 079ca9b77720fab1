"""One bundle of a library, as a worker receives it."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from assetgen.bundle.pack import Packed
from assetgen.commands.build import BUILD_SETTINGS, packed_order
from assetgen.commands.make import order
from assetgen.commands.words import options, quoted
from assetgen.engines import equip
from assetgen.library import engine_files

Preview: TypeAlias = Literal["none", "still", "loop"]


@dataclass(frozen=True)
class Job:
    recipe: str
    """A stock recipe's name, or the absolute path of a file."""
    name: str
    seed: int = 0
    settings: dict[str, Any] = field(default_factory=dict)
    """Paths in them, those inside a mix too, are absolute and spelt as in `inputs`."""
    preview: Preview = "none"
    force: bool = False
    inputs: tuple[str, ...] = ()
    """Absolute paths of the user's files that it reads: recipes, their imports, images, models."""
    engines: tuple[str, ...] = ()

    def command(self, program: str = "assetgen") -> str:
        """The line that builds this bundle alone."""
        words = ["build", self.recipe, "--name", self.name, *options(self.seed, self.settings)]
        words += [word for name in self.engines for word in ("--engine", name)]
        return f"{program} {quoted(words + ['--no-preview'] * (self.preview == 'none'))}"


def produce(job: Job) -> Packed:
    """Builds in memory, and writes nothing."""
    ordered = order(job.recipe, job.seed, job.settings, *BUILD_SETTINGS)
    drawn = job.preview != "none"
    packed, _ = packed_order(ordered, job.name, drawn, loop=job.preview == "loop", thumbnail=True)
    equip(packed, job.engines, f"../{engine_files.FOLDER}")
    return packed
