"""Validates one `[[assets]]` entry."""

import glob
import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec.inspect as types

from assetgen.authoring.discovery import load_recipe
from assetgen.authoring.folders import STOCK
from assetgen.authoring.mixes import file_of, files_named, mix_of, quoted, reworded
from assetgen.authoring.palette import PALETTE
from assetgen.authoring.project import RECIPES
from assetgen.authoring.reads import Reads, absolute, recording
from assetgen.authoring.recipe import Recipe
from assetgen.authoring.settings import known_settings, parse_settings
from assetgen.authoring.style import STYLE, takes_style
from assetgen.bundle.storage.staging import manifest_in
from assetgen.commands.build import BUILD_SETTINGS
from assetgen.commands.make import SEED
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import MAX_ASSETS, require_name
from assetgen.core.parameters import Parameter, param
from assetgen.core.paths import typed_path
from assetgen.library.conversion import OPTIONS, RULES, Conversion
from assetgen.library.plan.group import Group, Span, Value

_NAME = Parameter("name", str, "")
_OWN = (
    _NAME,
    Parameter("count", Annotated[int, param("Seeds for each sweep value", 1, MAX_ASSETS)], 1),
    SEED,
    Parameter("numbered", bool, True),
)
_FILE_LIKE = re.compile(r"[^\n\0]{1,250}\.[A-Za-z]\w{0,4}")
_TABLES = ("set", "sweep", "random")
_KEYS = ("recipe", "models", "inputs", *_TABLES, *(each.name for each in _OWN))
_MODEL_KEYS = ("models", *OPTIONS, "name", "set", "sweep")


class EntryReader:
    """Reads entries whose paths start at `base`, and gathers their mistakes."""

    def __init__(self, base: Path, style: str | None = None) -> None:
        """`style` is for each recipe that takes one, unless its entry chooses."""
        self._style = style
        self.mistakes: list[str] = []
        self.where = ""
        self._base, self._named = base, RECIPES.all()
        self._loaded: dict[Path, tuple[Recipe, tuple[str, ...]]] = {}
        self._matches: dict[str, tuple[str, ...]] = {}

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except AssetgenError as error:
            self.mistakes.append(f"{self.where}, {key}: {error}")

    def read(self, entry: Mapping[str, Any]) -> list[Group]:
        """One group for a recipe, or one for each model. None if the entry has a mistake."""
        if entry.keys() & {"models", *OPTIONS}:
            return self._of_models(entry)
        return [group] if (group := self._of_recipe(entry)) else []

    def _of_models(self, entry: Mapping[str, Any]) -> list[Group]:
        # Late, as the readers of models would be a tenth of every library's start.
        from assetgen.commands.own_model import name_after

        earlier, commands = len(self.mistakes), [key for key in OPTIONS if key in entry]
        for key in (key for key in entry if key not in _MODEL_KEYS):
            with self.at(key):
                raise unknown("key of an entry with models", str(key), _MODEL_KEYS)
        with self.at("models"):
            if len(commands) != 1:
                raise AssetgenError(
                    'Give it either windmap = true, apply = "snow" or dress = "forest".'
                )
            models = self._models(entry.get("models"))
        for command in commands:
            with self.at(command):
                conversion = Conversion.of(command, entry[command])
                rules, own = self._rules(conversion.options.get(RULES))
                known = known_settings([*BUILD_SETTINGS, *conversion.settings(), *own])
        with self.at("name"):
            start = _NAME.parse(entry.get("name", ""))
        if len(self.mistakes) > earlier:
            return []
        fixed, sweep, _ = self._tables(entry, None, known)
        if self._style and STYLE.name in known and STYLE.name not in sweep:
            fixed.setdefault(STYLE.name, Value(self._style, self._style))
        fixed |= rules
        groups = []
        for written, path in models.items():
            name = unicodedata.normalize("NFC", f"{start}_" * bool(start) + name_after(path))
            source = Value(written, str(path), (str(path),))
            groups.append(Group(source, name, range(1), False, fixed, sweep, {}, {}, conversion))
        return groups if len(self.mistakes) == earlier else []

    def _rules(self, written: str | None) -> tuple[dict[str, Value], list[Parameter]]:
        """The planting rules as a setting, if there are any, and the settings that they take."""
        if written is None:
            return {}, []
        from assetgen.commands.dress import settings_of
        from assetgen.nature.planting.rules import load_rules

        located = str(self._path(written)) if written.lower().endswith(".toml") else written
        with recording() as reads:
            own = settings_of(load_rules(located))
        return {RULES: Value(written, located, _users_files(reads))}, own

    def _models(self, pattern: object) -> dict[str, Path]:
        """By their paths from the library's file. Of one model in several formats, the best."""
        from assetgen.commands.own_model import bundle_of
        from assetgen.formats.models.opening import FORMATS

        if not isinstance(pattern, str) or not pattern:
            raise AssetgenError('Name a folder or a pattern, as in models = "pack/**/*.glb".')
        pattern = pattern.replace("\\", "/")
        if (whole := self._path(pattern)).exists():
            pattern = glob.escape(pattern.rstrip("/")) + "/*" * whole.is_dir()
        best: dict[Path, tuple[int, str]] = {}
        for each in glob.glob(pattern, root_dir=self._base, recursive=True):  # noqa: PTH207
            path, kind = self._path(each), Path(each).suffix.lower().removeprefix(".")
            if kind not in FORMATS or not path.is_file():
                continue
            # `**` would otherwise reach the bundles that the last run wrote.
            built = any(map(manifest_in, path.parents[:2]))
            if not built or ("**" not in pattern and bundle_of(path)):
                found = FORMATS.index(kind), Path(each).as_posix()
                best[path.with_suffix("")] = min(best.get(path.with_suffix(""), found), found)
        if not best:
            raise AssetgenError(f"No model file in {self._base} matches {pattern}.")
        return {each: self._path(each) for each in sorted(name for _, name in best.values())}

    def _of_recipe(self, entry: Mapping[str, Any]) -> Group | None:
        earlier = len(self.mistakes)
        own, recipe, inputs = {}, None, {}
        for parameter in _OWN:
            with self.at(parameter.name):
                own[parameter.name] = parameter.parse(entry.get(parameter.name, parameter.default))
        with self.at("recipe"):
            file = self._recipe_file(entry.get("recipe"))
            recipe, files = self._load(file)
        declared = recipe.settings.values() if recipe else ()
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
        with self.at("inputs"):
            inputs = self._inputs(entry.get("inputs", []))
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
        typed = str(entry["recipe"])
        by_name = typed in self._named or (_is_stock(file) and self._named.get(file.stem) == file)
        located = RECIPES.name_of(file.name) if by_name else str(file)
        source = Value(file.stem if _is_stock(file) else typed, located, files)
        fixed, sweep, random = tables
        if self._style and takes_style(recipe) and not any(STYLE.name in each for each in tables):
            fixed[STYLE.name] = Value(self._style, self._style)
        if _is_stock(file) and not by_name:
            source = source._replace(files=(located,))
        group = Group(source, name, seeds, own["numbered"], fixed, sweep, random, inputs)
        return group if len(self.mistakes) == earlier else None

    def _load(self, file: Path) -> tuple[Recipe, tuple[str, ...]]:
        """The recipe, and the user's files that loading it reads."""
        if file not in self._loaded:
            with recording() as reads:
                self._loaded[file] = load_recipe(file), _users_files(reads)
        return self._loaded[file]

    def _tables(
        self, entry: Mapping[str, Any], recipe: Recipe | None, known: dict[str, Parameter]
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
                            known = known_settings(known.values(), [key])
                        if key not in known:
                            raise unknown("parameter", key, known)
                        if any(key in other for other in tables):
                            raise AssetgenError("Give it once, in set, sweep or random.")
                        table[key] = read(recipe, known[key], value)
        return tables

    def _value(self, recipe: Recipe | None, parameter: Parameter, given: Any) -> Value:
        if parameter.is_file and given and isinstance(given, str | os.PathLike):
            path = self._path(given)
            parse_settings({parameter.name: path}, [parameter])
            return Value(str(given), str(path), (str(path),))
        value = parameter.parse(given)
        if parameter.holds != "recipes" or not value or not recipe:
            return Value(value, value)
        located = reworded(value, self._word_in_mix)
        with recording() as reads:
            try:
                mix_of(located)
            except AssetgenError:
                # A recipe may give a word its own meaning, as a field does to `flat`.
                source = Path(recipe.file).read_bytes()
                if not any(f"{quote}{value}{quote}".encode() in source for quote in "'\""):
                    raise
        named = (str(file_of(word)) for word in filter(os.path.isabs, files_named(located)))
        return Value(value, located, tuple(dict.fromkeys((*named, *_users_files(reads)))))

    def _values(self, recipe: Recipe | None, parameter: Parameter, given: Any) -> list[Value]:
        if not isinstance(given, list | tuple | range) or not given:
            raise AssetgenError("Write a list of values in [brackets], or move it to set.")
        if len(given) > MAX_ASSETS:
            raise AssetgenError(f"A library may have up to {MAX_ASSETS:,} assets.")
        return [self._value(recipe, parameter, each) for each in given]

    def _random(
        self, recipe: Recipe | None, parameter: Parameter, given: Any
    ) -> Span | list[Value]:
        values = self._values(recipe, parameter, given)
        if not isinstance(parameter.kind, types.IntType | types.FloatType):
            return values
        ends = [value.written for value in values]
        if len(ends) != 2 or None in ends or ends[0] > ends[1]:
            raise AssetgenError(f"Write [lowest, highest], not {given}. For a list, use sweep.")
        return Span(*ends)

    def _inputs(self, patterns: Any) -> dict[str, tuple[str, ...]]:
        if not isinstance(patterns, list) or not all(isinstance(each, str) for each in patterns):
            raise AssetgenError('Write a list of files, as in inputs = ["leaves/*.png"].')
        for pattern in patterns:
            if pattern not in self._matches:
                found = glob.glob(pattern, root_dir=self._base, recursive=True)  # noqa: PTH207
                files = filter(Path.is_file, map(self._path, found))
                self._matches[pattern] = tuple(sorted(map(str, files)))
            if not self._matches[pattern]:
                raise AssetgenError(f"No file in {self._base} matches {pattern}.")
        return {pattern: self._matches[pattern] for pattern in patterns}

    def _recipe_file(self, recipe: object) -> Path:
        if not isinstance(recipe, str | os.PathLike):
            raise AssetgenError('Name a recipe or a .py file, as in recipe = "grass_card".')
        if (name := str(recipe)).lower().endswith(".py"):
            return self._path(name)
        if name not in self._named:
            raise unknown("recipe", name, self._named)
        return self._named[name]

    def _word_in_mix(self, word: str, is_recipe: bool) -> str | None:
        if is_recipe and word in self._named:
            return None
        if not (_FILE_LIKE.fullmatch(word) or (is_recipe and manifest_in(self._path(word)))):
            return None
        # Always in quotes, since a cluster's worker puts a folder of its own in front.
        return quoted(str(self._path(word)), always=True)

    def _path(self, typed: os.PathLike[str] | str) -> Path:
        """Either slash, so that one file serves a whole team."""
        return Path(absolute(self._base / typed_path(os.fspath(typed).replace("\\", "/"))))


def _is_stock(file: Path) -> bool:
    return file.parent.resolve() == STOCK.resolve()


def _users_files(reads: Reads) -> tuple[str, ...]:
    return tuple(sorted(str(file) for file in reads.files if not _is_stock(file)))


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads `wind.speed = 2` as a table inside a table."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
