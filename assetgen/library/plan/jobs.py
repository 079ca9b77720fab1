"""Expands a library's entries into jobs, one at a time."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assetgen.authoring.reads import Read
from assetgen.core.paths import relative_path
from assetgen.library.job import Job, Preview
from assetgen.library.plan.file import Library
from assetgen.library.plan.group import Group, Value
from assetgen.library.records.dependencies import tool_digest
from assetgen.library.records.observations import Observer, short_hash

PARAMETERS, ENGINES = "the parameters", "the engines"


@dataclass(frozen=True)
class Planned:
    """A job, with what is needed to tell whether its bundle is up to date."""

    job: Job
    recipe: Value
    values: dict[str, Value]
    key: dict[str, str]
    """What decides the bundle, besides files read. Keys are the words that a dry run prints."""
    out: str

    @property
    def written(self) -> dict[str, Any]:
        return {key: value.written for key, value in self.values.items()}

    @property
    def command(self) -> str:
        """The command that rebuilds it, with relative paths as the library's file has them."""
        job = self.job.replace(recipe=self.recipe.written, settings=self.written)
        return job.command(out=self.out)


class Plan:
    def __init__(
        self,
        library: Library,
        preview: Preview,
        force: bool,
        out: Path | None = None,
        compact: bool = False,
    ) -> None:
        self.library, self._preview, self.force = library, preview, force
        self.out_option = relative_path(library.base, os.path.realpath(out)) if out else ""
        """The `--out` of printed commands, relative to the folder of the library's file."""
        if self.out_option.startswith(("-", "~")):
            self.out_option = f"./{self.out_option}"
        self._out = out or Path()
        self.observer = Observer()
        self._project = str(library.project)
        self._shared = {
            "assetgen": tool_digest(),
            "the kind of preview": preview,
            "the project folder": relative_path(library.base, library.project),
        }
        if library.engines:
            self._shared[ENGINES] = ",".join(library.engines)
        self._compact = compact
        if compact:
            self._shared["--compact"] = "true"
        self._digests: dict[str, str] = {}

    def names(self) -> Iterator[str]:
        for group in self.library.groups:
            yield from (group.name_of(stem, n) for stem, _ in group.stems() for n in group.seeds)

    def __iter__(self) -> Iterator[Planned]:
        for group in self.library.groups:
            shared = self._shared | {
                f"the input {pattern}": self._digest(pattern, files)
                for pattern, files in group.inputs.items()
            }
            for stem, swept in group.stems():
                for seed in group.seeds:
                    values = dict(sorted((group.fixed | swept | group.drawn(seed)).items()))
                    yield self._planned(group, group.name_of(stem, seed), seed, values, shared)

    def _planned(
        self, group: Group, name: str, seed: int, values: dict[str, Value], shared: dict[str, str]
    ) -> Planned:
        recipe, located = group.recipe, {key: value.located for key, value in values.items()}
        conversion = group.conversion and group.conversion.into(
            self._out / name, recipe.located, located
        )
        job = Job(
            recipe.located,
            name,
            seed,
            located,
            self._preview,
            self.force,
            tuple(file for value in (recipe, *values.values()) for file in value.files),
            self.library.engines,
            tuple(group.inputs.values()),
            self._project,
            compact=self._compact,
            conversion=conversion,
        )
        written = name, recipe.written, seed, [(key, each.written) for key, each in values.items()]
        asked = (written, conversion.words("", {}), conversion.paths) if conversion else written
        return Planned(
            job, recipe, values, {PARAMETERS: short_hash(asked)} | shared, self.out_option
        )

    def _digest(self, pattern: str, files: tuple[str, ...]) -> str:
        if pattern not in self._digests:
            base, observer = self.library.base, self.observer
            found = [(relative_path(base, file), observer[Read("content", file)]) for file in files]
            self._digests[pattern] = short_hash(found)
        return self._digests[pattern]
