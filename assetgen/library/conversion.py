"""`windmap` or `apply` with its options, as a library runs it on each of an entry's models."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from assetgen.authoring.settings import Settings, by_key
from assetgen.commands.apply import applicable, applied
from assetgen.commands.own_model import Converted
from assetgen.commands.wearing import slot_settings
from assetgen.commands.windmap import windmapped
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Parameter, as_typed
from assetgen.formats.models.model import SCALE, UP
from assetgen.formats.models.wind import MODE

OPTIONS = {
    "windmap": ("mode", "hanging", "still", "up", "scale"),
    "apply": ("effect", "on", "up", "scale"),
}
_PARSED = {each.name: each for each in (MODE, UP, SCALE, Parameter("effect", str, ""))}


@dataclass(frozen=True)
class Conversion:
    """The command, `windmap` or `apply`, that a library's job runs on a model, and its options."""

    command: str
    options: dict[str, Any]

    @classmethod
    def of(cls, command: str, given: object) -> Self:
        """From an entry's key of the command's name."""
        if command == "apply" and isinstance(given, str):
            given = {"effect": given}
        elif command == "windmap" and given is True:
            given = {}
        if not isinstance(given, Mapping) or (command == "apply" and "effect" not in given):
            raise AssetgenError(
                'Write windmap = true, apply = "snow", or a table of options, '
                'as in apply = { effect = "snow", on = ["Roof"] }.'
            )
        for key in sorted(given.keys() - OPTIONS[command]):
            raise unknown("option", key, OPTIONS[command])
        return cls(command, {key: _parsed(key, given[key]) for key in sorted(given)})

    def settings(self) -> list[Parameter]:
        """Those that it takes besides a build's and the stock controls."""
        if "effect" not in self.options:
            return []
        kind = applicable(self.options["effect"])
        return [*by_key(kind).values(), *slot_settings(kind).values()]

    def words(self, model: str) -> list[str]:
        """The start of its command line."""
        options = dict(self.options)
        first = [options.pop("effect")] if "effect" in options else []
        words = [self.command, *first, f"./{model}" if model.startswith("-") else model]
        for key, value in options.items():
            for each in value if isinstance(value, list) else [value]:
                words += [f"--{key}", as_typed(each)]
        return words


def converted(conversion: Conversion, model: str, name: str, settings: Settings) -> Converted:
    if conversion.command == "windmap":
        return windmapped(Path(model), name, settings, **conversion.options)
    return applied(mesh=Path(model), name=name, settings=settings, **conversion.options)


def _parsed(key: str, value: object) -> Any:
    if key in _PARSED:
        return _PARSED[key].parse(value)
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(each, str) for each in names):
        raise AssetgenError(f'Write a list of names, as in {key} = ["Roof"].')
    return names
