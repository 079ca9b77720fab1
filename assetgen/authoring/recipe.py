"""The `@recipe` decorator."""

import inspect
import linecache
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_type_hints

from assetgen.asset import Asset, Random
from assetgen.authoring.folders import PACKAGE, STOCK
from assetgen.authoring.palette import palette_defaults, palette_setting
from assetgen.authoring.siblings import importing_beside
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Parameter
from assetgen.core.threads import one_blas_thread

_RESERVED = {
    "seed": "Take `rng: Random`, whose streams and `rng.seed` follow --seed.",
    "windmap_set": "Every build has that setting already; choose another name.",
}


class Recipe:
    """A function with declared parameters. Calling it, as another recipe may, validates them."""

    def __init__(self, function: Callable[..., Asset]) -> None:
        self.function = function
        self.name = function.__name__
        self.file = inspect.unwrap(function).__code__.co_filename
        self.summary = (inspect.getdoc(function) or "").partition("\n")[0]
        declared = dict(inspect.signature(function).parameters)
        self._takes_rng = declared.pop("rng", None) is not None
        hints = get_type_hints(function, include_extras=True)
        self.parameters = {name: _parameter(each, hints) for name, each in declared.items()}

    def values(self, given: dict[str, Any]) -> dict[str, Any]:
        """Every parameter's typed value: the given one, the palette's, or its default."""
        for name in given.keys() - self.parameters.keys():
            raise unknown(f"{self.name} parameter", name, self.parameters)
        values = {
            name: parameter.parse(given.get(name, parameter.default))
            for name, parameter in self.parameters.items()
        }
        styled = palette_defaults(self.parameters.values(), values.get("season"))
        return values | {name: colour for name, colour in styled.items() if name not in given}

    def __call__(self, rng: Random | None = None, /, **given: Any) -> Asset:
        values = self.values(given)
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


def _parameter(declared: inspect.Parameter, hints: dict[str, Any]) -> Parameter:
    name = declared.name
    if name in _RESERVED:
        raise AssetgenError(f"A parameter cannot be called {name!r}. {_RESERVED[name]}")
    if name not in hints or declared.default is declared.empty:
        raise AssetgenError(
            f"Parameter {name!r} needs a type and a default, as in `{name}: float = 1.0`."
        )
    parameter = Parameter(name, hints[name], declared.default)
    # Both raise now, rather than when somebody first sets the parameter or asks for help.
    _ = parameter.allowed, parameter.parse(parameter.default)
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
