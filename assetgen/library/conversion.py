"""`windmap`, `apply` or `dress` with its options, as a library runs it on an entry's models.

The commands are imported late, since they would be half the start of a library that has no models.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from assetgen.authoring.settings import Settings, by_key
from assetgen.bundle.manifest import Origin
from assetgen.commands.make import SEED
from assetgen.commands.words import options as option_words
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Parameter, as_typed

if TYPE_CHECKING:
    from assetgen.commands.dress import Dressing
    from assetgen.commands.own_model import Converted

OPTIONS = {
    "windmap": ("mode", "hanging", "still", "up", "scale"),
    "apply": ("effect", "on", "up", "scale"),
    "dress": ("rules", "on", "avoid", "up", "scale", "seed"),
}
RULES = "rules"
"""Kept among a job's settings, where a path is followed to a cluster's workers."""
_NEEDED = {"apply": "effect", "dress": RULES}


@dataclass(frozen=True)
class Conversion:
    """The command that a library's job runs on a model, and its options."""

    command: str
    options: dict[str, Any]
    paths: dict[str, str | None] = field(default_factory=dict)
    """For `dress`, the ways from the bundle to its inputs."""

    @classmethod
    def of(cls, command: str, given: object) -> Self:
        """From an entry's key of the command's name."""
        needed = _NEEDED.get(command)
        if needed and isinstance(given, str):
            given = {needed: given}
        elif command == "windmap" and given is True:
            given = {}
        if not isinstance(given, Mapping) or (needed and needed not in given):
            raise AssetgenError(
                'Write windmap = true, apply = "snow", dress = "forest", or a table of options, '
                'as in apply = { effect = "snow", on = ["Roof"] }.'
            )
        for key in sorted(given.keys() - OPTIONS[command]):
            raise unknown("option", key, OPTIONS[command])
        return cls(command, {key: _parsed(key, given[key]) for key in sorted(given)})

    def settings(self) -> list[Parameter]:
        """Those that it takes besides a build's and the stock controls."""
        if "effect" not in self.options:
            return []
        from assetgen.commands.apply import applicable
        from assetgen.commands.wearing import slot_settings

        kind = applicable(self.options["effect"])
        return [*by_key(kind).values(), *slot_settings(kind).values()]

    def into(self, folder: Path, model: str, settings: Settings) -> Self:
        """As it is run for the bundle in that folder."""
        if self.command != "dress":
            return self
        from assetgen.commands.dress import paths_from

        return replace(self, paths=paths_from(folder, Path(model), settings[RULES]))

    def words(self, model: str, settings: Settings) -> list[str]:
        """Its command line, with these settings."""
        options = self.options | {key: settings[key] for key in settings.keys() & {RULES}}
        first = [options.pop("effect")] if "effect" in options else []
        words = [self.command, *first, f"./{model}" if model.startswith("-") else model]
        for key, value in options.items():
            for each in value if isinstance(value, list) else [value]:
                words += [f"--{key}", as_typed(each)]
        return words + option_words(None, _without_rules(settings))


def converted(conversion: Conversion, model: str, name: str, settings: Settings) -> "Converted":
    if conversion.command == "windmap":
        from assetgen.commands.windmap import windmapped

        return windmapped(Path(model), name, settings, **conversion.options)
    if conversion.command == "apply":
        from assetgen.commands.apply import applied

        return applied(mesh=Path(model), name=name, settings=settings, **conversion.options)
    return _dressing(conversion, model, name, settings).planted()


def converted_origin(conversion: Conversion, model: str, settings: Settings) -> Origin:
    """That of the bundle which `converted` gives, without the work."""
    if conversion.command == "windmap":
        from assetgen.commands.windmap import windmap_origin

        return windmap_origin(Path(model), settings, **conversion.options)
    if conversion.command == "apply":
        from assetgen.commands.apply import apply_origin

        return apply_origin(mesh=Path(model), settings=settings, **conversion.options)
    return _dressing(conversion, model, "", settings).origin()


def _dressing(conversion: Conversion, model: str, name: str, settings: Settings) -> "Dressing":
    from assetgen.commands.dress import Dressing

    own, options = _without_rules(settings), _without_rules(conversion.options)
    return Dressing(Path(model), settings[RULES], name, own, conversion.paths, **options)


def _without_rules(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key != RULES}


def _parsed(key: str, value: object) -> Any:
    from assetgen.formats.models.model import SCALE, UP
    from assetgen.formats.models.wind import MODE

    parsed = (MODE, UP, SCALE, SEED, *(Parameter(each, str, "") for each in _NEEDED.values()))
    if parameter := next((each for each in parsed if each.name == key), None):
        return parameter.parse(value)
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(each, str) for each in names):
        raise AssetgenError(f'Write a list of names, as in {key} = ["Roof"].')
    return names
