"""Validates one `[[assets]]` entry."""

import glob
import os
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec.inspect as types

from assetgen.authoring.discovery import load_recipe
from assetgen.authoring.mixes import mix_of, reworded
from assetgen.authoring.palette import PALETTE
from assetgen.authoring.project import RECIPES
from assetgen.authoring.recipe import Recipe
from assetgen.authoring.settings import known_settings, parse_settings
from assetgen.commands.build import BUILD_SETTINGS
from assetgen.commands.make import SEED
from assetgen.errors import AssetgenError, unknown
from assetgen.library.group import Group, Span, Value
from assetgen.library.sources import Sources, is_stock, looks_like_file
from assetgen.limits import MAX_ASSETS, require_name
from assetgen.parameters import Parameter, param
from assetgen.paths import typed_path

_OWN = (
    Parameter("name", str, ""),
    Parameter("count", Annotated[int, param("Seeds for each sweep value", 1, MAX_ASSETS)], 1),
    SEED,
    Parameter("numbered", bool, True),
)
_TABLES = ("set", "sweep", "random")
_KEYS = ("recipe", "inputs", *_TABLES, *(each.name for each in _OWN))


class EntryReader:
    """Reads entries whose paths start at `base`, and gathers their mistakes."""

    def __init__(self, base: Path, sources: Sources) -> None:
        self.mistakes: list[str] = []
        self.where = ""
        self._base, self._sources = base, sources
        self._named = RECIPES.all() | RECIPES.within(base / RECIPES.subfolder)
        self._loaded: dict[Path, Recipe] = {}

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except AssetgenError as error:
            self.mistakes.append(f"{self.where}, {key}: {error}")

    def read(self, entry: Mapping[str, Any]) -> Group | None:
        earlier = len(self.mistakes)
        own, recipe = {}, None
        for parameter in _OWN:
            with self.at(parameter.name):
                own[parameter.name] = parameter.parse(entry.get(parameter.name, parameter.default))
        with self.at("recipe"):
            file = self._recipe_file(entry.get("recipe"))
            recipe = self._loaded[file] = self._loaded.get(file) or load_recipe(file)
        declared = recipe.parameters.values() if recipe else ()
        known = known_settings([*BUILD_SETTINGS, *PALETTE.values(), *declared])
        for key in (key for key in entry if key not in _KEYS):
            with self.at(key):
                if key in ("engine", "engines"):
                    raise AssetgenError('Write engines = ["godot"] above the first [[assets]].')
                if key in known:
                    raise AssetgenError(f"That is a setting. Write set = {{ {key} = ... }}.")
                raise unknown("key", str(key), _KEYS)
        if not recipe:
            return None
        tables = self._tables(entry, recipe, known)
        files = [file]
        with self.at("inputs"):
            files += self._inputs(entry.get("inputs", []))
        if len(self.mistakes) > earlier:
            return None
        # A file's own name, so that a copy of another recipe does not take its bundles.
        name = unicodedata.normalize("NFC", own["name"] or file.stem)
        with self.at("name"):
            require_name("bundle", name)
        with self.at("count"):
            SEED.parse(own["seed"] + own["count"] - 1)
            if own["count"] > 1 and not own["numbered"]:
                raise AssetgenError("Several seeds need numbered names. Remove numbered = false.")
        seeds = range(own["seed"], own["seed"] + own["count"])
        written = file.stem if is_stock(file) else str(entry["recipe"])
        source = Value(written, self._for_worker(file), tuple(self._sources.needed_by(files)))
        group = Group(source, name, seeds, own["numbered"], *tables)
        return group if len(self.mistakes) == earlier else None

    def _tables(
        self, entry: Mapping[str, Any], recipe: Recipe, known: dict[str, Parameter]
    ) -> list[dict[str, Any]]:
        readers: list[Callable[..., Any]] = [self._value, self._values, self._random]
        tables: list[dict[str, Any]] = [{} for _ in _TABLES]
        for title, read, table in zip(_TABLES, readers, tables, strict=True):
            with self.at(title):
                if not isinstance(given := entry.get(title, {}), Mapping):
                    raise AssetgenError(f"Write a table, as in {title} = {{ height = ... }}.")
                for key, value in _flat(given):
                    with self.at(f"{title}.{key}"):
                        if key == SEED.name:
                            raise AssetgenError("Choose seeds with the entry's seed and count.")
                        if key not in known:
                            raise unknown("parameter", key, known)
                        if any(key in other for other in tables):
                            raise AssetgenError("Give it once, in set, sweep or random.")
                        table[key] = read(recipe, known[key], value)
        return tables

    def _value(self, recipe: Recipe, parameter: Parameter, given: Any) -> Value:
        if parameter.is_file and given and isinstance(given, str | os.PathLike):
            path = self._path(given)
            parse_settings({parameter.name: path}, [parameter])
            return Value(str(given), str(path), (path,))
        value = parameter.parse(given)
        if parameter.holds != "recipes" or not value:
            return Value(value, value)
        located = reworded(value, self._word_in_mix)
        # A recipe may give a word its own meaning, as a field does to `flat`.
        if value not in self._sources.texts(Path(recipe.file)):
            mix_of(located)
        named = self._sources.named_in([located], self._base)
        return Value(value, located, tuple(self._sources.needed_by(named)))

    def _values(self, recipe: Recipe, parameter: Parameter, given: Any) -> list[Value]:
        if not isinstance(given, list | tuple | range) or not given:
            raise AssetgenError("Write a list of values in [brackets], or move it to set.")
        if len(given) > MAX_ASSETS:
            raise AssetgenError(f"A library may have up to {MAX_ASSETS:,} assets.")
        return [self._value(recipe, parameter, each) for each in given]

    def _random(self, recipe: Recipe, parameter: Parameter, given: Any) -> Span | list[Value]:
        values = self._values(recipe, parameter, given)
        if not isinstance(parameter.kind, types.IntType | types.FloatType):
            return values
        ends = [value.written for value in values]
        if len(ends) != 2 or None in ends or ends[0] > ends[1]:
            raise AssetgenError(f"Write [lowest, highest], not {given}. For a list, use sweep.")
        return Span(*ends)

    def _inputs(self, patterns: Any) -> Iterator[Path]:
        if not isinstance(patterns, list) or not all(isinstance(each, str) for each in patterns):
            raise AssetgenError('Write a list of files, as in inputs = ["leaves/*.png"].')
        for pattern in patterns:
            found = glob.glob(pattern, root_dir=self._base, recursive=True)  # noqa: PTH207
            if not (files := list(filter(Path.is_file, map(self._path, found)))):
                raise AssetgenError(f"No file in {self._base} matches {pattern}.")
            yield from files

    def _recipe_file(self, recipe: object) -> Path:
        if not isinstance(recipe, str | os.PathLike):
            raise AssetgenError('Name a recipe or a .py file, as in recipe = "grass_card".')
        if (name := str(recipe)).lower().endswith(".py"):
            return self._path(name)
        if name not in self._named:
            raise unknown("recipe", name, self._named)
        return self._named[name].absolute()

    def _for_worker(self, file: Path) -> str:
        by_name = RECIPES.all().get(file.stem)
        return file.stem if is_stock(file) and by_name and is_stock(by_name) else str(file)

    def _word_in_mix(self, word: str, is_recipe: bool) -> str:
        if is_recipe and word in self._named:
            return self._for_worker(self._named[word].absolute())
        return str(self._path(word)) if looks_like_file(word) else word

    def _path(self, typed: os.PathLike[str] | str) -> Path:
        """Either slash, so that one file serves a whole team."""
        return self._base / typed_path(os.fspath(typed).replace("\\", "/"))


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `wind.speed = 2` as a table inside a table."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
