"""Reads and writes `species/NAME.toml`, and lets a recipe take a species as a parameter."""

import json
import os
import textwrap
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeAlias, get_args, get_origin

import msgspec.inspect as types

from assetgen.authoring.project import SPECIES
from assetgen.authoring.species import KEYS, TABLES, Species, values_of
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Parameter, parameters_of

SpeciesLike: TypeAlias = Species | str


def load_species(species: Species | Path | str) -> Species:
    """The species for a name or a `.toml` file. The project's own hides a stock one of its name."""
    if isinstance(species, Species):
        return species
    is_path = isinstance(species, os.PathLike) or str(species).lower().endswith(SPECIES.suffix)
    file = Path(species) if is_path else SPECIES.require_alike(str(species))
    text = SPECIES.text_of(file)
    try:
        return _parsed(SPECIES.name_of(file.name), text)
    except AssetgenError as error:
        raise AssetgenError(f"{file}: {error}") from error


@lru_cache(64)
def _parsed(name: str, text: str) -> Species:
    import tomllib

    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise AssetgenError(f"This is not valid TOML. {error}") from error
    given: dict[str, Any] = {}
    for title, table in tables.items():
        if not isinstance(table, dict):
            raise AssetgenError(f"{title} must be inside a table, such as [plant] or [leaf].")
        if title not in (titles := [each.group for each in TABLES]):
            raise unknown("table", title, titles)
        given |= {f"{title}.{key}": value for key, value in table.items()}
    if not given:
        raise AssetgenError("It has no keys. Start from `assetgen new NAME --species oak`.")
    return Species(name).tuned(given)


def species_text(species: Species) -> str:
    """A species file with each key that acts, under a comment of its meaning and range."""
    values = values_of(species)
    lines = [f"# A species that began as a copy of {json.dumps(species.name, ensure_ascii=False)}."]
    for table in TABLES:
        lines += ["", f"# {table.__doc__}", f"[{table.group}]"]
        for field, key in parameters_of(table).items():
            if key.name in values:
                scope = f" Only for {', '.join(key.forms)}." if key.forms else ""
                comment = f"{key.help}: {key.allowed}.{scope}"
                lines += [f"# {line}" for line in textwrap.wrap(comment, 98)]
                value = values[key.name]
                lines.append(f"{field} = {json.dumps('none' if value is None else value)}")
    return "\n".join(lines) + "\n"


class SpeciesParameter(Parameter):
    """A recipe's parameter that takes a species' name or, from Python, the species itself."""

    @staticmethod
    def suits(annotation: Any) -> bool:
        bare = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
        return bool(bare == SpeciesLike)

    @cached_property
    def _inspected(self) -> tuple[Any, types.Metadata, bool]:
        notes = getattr(self.annotation, "__metadata__", ())
        return Parameter(self.name, Annotated[(str, *notes)] if notes else str, "")._inspected

    @cached_property
    def kind(self) -> types.Type:
        return types.LiteralType(tuple(SPECIES.all()))

    @property
    def is_colour(self) -> bool:
        # Without asking for `kind`, whose listing would make a build depend on every species.
        return False

    @property
    def keys(self) -> dict[str, Parameter]:
        """The settings that tune it, such as `species.trunk.lean`. Unset, they are the file's."""
        named = (replace(each, name=f"{self.name}.{key}") for key, each in KEYS.items())
        return {each.name: each for each in named}

    def parse(self, value: object) -> SpeciesLike:
        if isinstance(value, Species):
            return value
        # Reading it now reports a faulty file before a library starts to build.
        return load_species(SPECIES.require_alike(str(value))).name
