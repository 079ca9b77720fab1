"""The `@recipe` decorator."""

import inspect
import linecache
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, get_type_hints

from assetgen.asset import Asset, Random
from assetgen.authoring.folders import PACKAGE, STOCK
from assetgen.authoring.palette import palette_defaults, palette_setting
from assetgen.authoring.siblings import importing_beside
from assetgen.authoring.species import Species, values_of
from assetgen.authoring.species_files import SpeciesParameter, load_species
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Parameter
from assetgen.core.threads import one_blas_thread

_RESERVED = {
    "seed": "Take `rng: Random`, whose streams and `rng.seed` follow --seed.",
    "windmap_set": "Every build has that setting already; choose another name.",
}


class Recipe:
    """A function with declared parameters. Calling it, as another recipe may, validates them."""

    def __init__(
        self,
        function: Callable[..., Asset],
        base: "Recipe | None" = None,
        fixed: Mapping[str, Any] | None = None,
    ) -> None:
        self.function: Callable[..., Asset] = base.function if base else function
        self.name = function.__name__
        self.file = inspect.unwrap(function).__code__.co_filename
        self.summary = (inspect.getdoc(function) or "").partition("\n")[0]
        declared = dict(inspect.signature(function).parameters)
        takes_rng = declared.pop("rng", None) is not None
        self._takes_rng: bool = base._takes_rng if base else takes_rng
        hints = get_type_hints(function, include_extras=True)
        own = {name: _parameter(each, hints) for name, each in declared.items()}
        self._fixed: dict[str, Any] = {**(base._fixed if base else {}), **(fixed or {})}
        self._arguments: dict[str, Parameter] = (base._arguments if base else {}) | own
        if base:
            for name in {*own, *(fixed or {})} - base.parameters.keys():
                raise unknown(f"{base.name} parameter", name, base.parameters)
        self.parameters: dict[str, Parameter] = {
            name: each for name, each in self._arguments.items() if name not in self._fixed
        }
        self._species = [p for p in self._arguments.values() if isinstance(p, SpeciesParameter)]
        # All that can be set: the parameters, then keys such as `species.trunk.lean`.
        self.settings: dict[str, Parameter] = dict(self.parameters)
        for each in self._species:
            self.settings |= each.keys

    def values(self, given: dict[str, Any]) -> dict[str, Any]:
        """Every declared parameter's plain value: the given one, the palette's, or its default.

        A species appears as its name, and the keys that were set. Given as a value, it sets all.
        """
        values = self._parsed(given)
        for name, species in self.species(given).items():
            if isinstance(values[name], Species):
                values[name] = species.name
                values |= {f"{name}.{key}": value for key, value in values_of(species).items()}
        return {name: value for name, value in values.items() if name not in self._fixed}

    def species(self, given: Mapping[str, Any]) -> dict[str, Species]:
        """The species that each such parameter gets from these settings, with its keys applied."""
        found = {}
        for each in self._species:
            prefix = f"{each.name}."
            chosen = each.parse({**given, **self._fixed}.get(each.name, each.default))
            keys = {k.removeprefix(prefix): v for k, v in given.items() if k.startswith(prefix)}
            found[each.name] = load_species(chosen).tuned(keys)
        return found

    def species_keys(self, given: Mapping[str, Any]) -> dict[str, Parameter]:
        """The species settings that act on the chosen forms, with the file's values as defaults."""
        forms = {k: v for k, v in given.items() if "." not in k or k.endswith(".form")}
        on_file = self.species({k: v for k, v in forms.items() if "." not in k})
        return {
            f"{name}.{key}": replace(
                self.settings[f"{name}.{key}"], default=attrgetter(key)(on_file[name])
            )
            for name, species in self.species(forms).items()
            for key in values_of(species)
        }

    def _parsed(self, given: dict[str, Any]) -> dict[str, Any]:
        for name in given.keys() - self.settings.keys():
            raise unknown(f"{self.name} parameter", name, self.settings)
        given = given | self._fixed
        values = {
            name: parameter.parse(given[name]) if name in given else _default_of(parameter)
            for name, parameter in (self._arguments | self.settings).items()
            if name in self._arguments or name in given
        }
        styled = palette_defaults(self._arguments.values(), values.get("season"))
        return values | {name: colour for name, colour in styled.items() if name not in given}

    def __call__(self, rng: Random | None = None, /, **given: Any) -> Asset:
        parsed = self._parsed(given) | self.species(given)
        values = {name: parsed[name] for name in self._arguments}
        if self._takes_rng:
            values["rng"] = rng or Random()
        with one_blas_thread(), importing_beside(self.file), blaming(self.file):
            asset: object = self.function(**values)
        if not isinstance(asset, Asset):
            raise AssetgenError(
                f"{self.file}: {self.name} must return an Asset, not {type(asset).__name__}."
            )
        return asset


def recipe(function: Callable[..., Asset]) -> Recipe:
    """Marks the function that a recipe file offers. A parameter named `rng` gets the seed."""
    return Recipe(function)


def _default_of(parameter: Parameter) -> Any:
    # A path's meaning depends on the home folder, and on links.
    names_a_file = parameter.is_file and parameter.default
    return parameter.parse(parameter.default) if names_a_file else parameter.parsed_default


def _parameter(declared: inspect.Parameter, hints: dict[str, Any]) -> Parameter:
    name = declared.name
    if name in _RESERVED:
        raise AssetgenError(f"A parameter cannot be called {name!r}. {_RESERVED[name]}")
    if name not in hints or declared.default is declared.empty:
        raise AssetgenError(
            f"Parameter {name!r} needs a type and a default, as in `{name}: float = 1.0`."
        )
    if SpeciesParameter.suits(hints[name]):
        return SpeciesParameter(name, hints[name], declared.default)
    try:
        return _checked(name, hints[name], declared.default, repr(declared.default))
    except TypeError:  # Either may be something that cannot be hashed.
        return _checked.__wrapped__(name, hints[name], declared.default, "")


@lru_cache(1024)
def _checked(name: str, annotation: Any, default: Any, spelt: str) -> Parameter:
    """Kept, since every build runs its recipe's file afresh. `spelt` tells 1 from 1.0 and True."""
    parameter = Parameter(name, annotation, default)
    # Both raise now, rather than when somebody first sets the parameter or asks for help.
    _ = parameter.allowed, parameter.parsed_default
    if parameter.palette and palette_setting(parameter.palette) and not parameter.is_colour:
        raise AssetgenError(f"Parameter {name!r} names a palette colour, so it must be a Colour.")
    return parameter


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Reports any failure at the last line of `file` that it passed through."""
    try:
        yield
    except (Exception, SystemExit) as error:
        # A stock recipe's refusal is about the user's values, and its source would not help.
        if isinstance(error, AssetgenError) and (
            Path(file).parent == STOCK or PACKAGE in Path(file).parents
        ):
            raise
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in reversed(frames) if frame.filename == file), None)
        cause = str(error)
        if isinstance(error, SyntaxError) and line is None:
            line, cause = error.lineno, error.msg
        if not isinstance(error, AssetgenError):
            cause = f"{type(error).__name__}: {cause}"
        if not line:
            raise AssetgenError(f"{file}: {cause}") from error
        linecache.checkcache(file)
        source = linecache.getline(file, line).strip()
        raise AssetgenError(f"{file}:{line}: {cause}\n    {source}") from error
