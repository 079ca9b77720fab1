"""A library's jobs, one at a time, each with all that decides its bytes."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from assetgen.library.file import Library
from assetgen.library.group import Value
from assetgen.library.job import Job, Preview
from assetgen.library.sources import is_stock, tool_digest

PARAMETERS = "the parameters"


@dataclass(frozen=True)
class Planned:
    job: Job
    recipe: Value
    values: dict[str, Value]
    key: dict[str, str]
    """A hash of each thing that it is made from, by the words that `--dry-run` has for it."""
    files: tuple[Path, ...]

    @property
    def written(self) -> dict[str, Any]:
        return {key: value.written for key, value in self.values.items()}

    @property
    def command(self) -> str:
        """With the paths of the library's file, which tell nothing of this machine."""
        return replace(self.job, recipe=self.recipe.written, settings=self.written).command()


class Plan:
    def __init__(self, library: Library, preview: Preview, force: bool) -> None:
        self.library, self._preview, self._force = library, preview, force
        self._shared = {"assetgen": tool_digest(), "the kind of preview": preview}
        if library.engines:
            self._shared["the engines"] = ",".join(library.engines)
        self._known: dict[tuple[Path, ...], tuple[dict[str, str], tuple[str, ...]]] = {}

    def names(self) -> Iterator[str]:
        for group in self.library.groups:
            for stem, _ in group.stems():
                yield from (group.name_of(stem, seed) for seed in group.seeds)

    def __iter__(self) -> Iterator[Planned]:
        for group in self.library.groups:
            for stem, swept in group.stems():
                for seed in group.seeds:
                    values = dict(sorted((group.fixed | swept | group.drawn(seed)).items()))
                    yield self._planned(group.name_of(stem, seed), group.recipe, seed, values)

    def _planned(self, name: str, recipe: Value, seed: int, values: dict[str, Value]) -> Planned:
        files = tuple(file for value in (recipe, *values.values()) for file in value.files)
        digests, inputs = self._known.get(files) or self._read(files)
        settings = {key: value.located for key, value in values.items()}
        engines = self.library.engines
        job = Job(recipe.located, name, seed, settings, self._preview, self._force, inputs, engines)
        written = name, recipe.written, seed, [(key, each.written) for key, each in values.items()]
        parameters = hashlib.sha256(ascii(written).encode()).hexdigest()[:16]
        return Planned(job, recipe, values, {PARAMETERS: parameters} | digests, files)

    def _read(self, files: tuple[Path, ...]) -> tuple[dict[str, str], tuple[str, ...]]:
        digests = dict(self._shared)
        for file in files:
            # By name alone, so that moving the project rebuilds nothing.
            digests[file.name] = digests.get(file.name, "") + self.library.sources.digest(file)
        own = (file for file in files if file.suffix != ".py" or not is_stock(file))
        self._known[files] = digests, tuple(dict.fromkeys(map(str, own)))
        return self._known[files]
