"""Reads `rules/NAME.toml`: the layers with which a level is dressed."""

import os
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from assetgen.authoring.mixes import mix_of, quoted, reworded
from assetgen.authoring.project import RULES
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Parameter, param
from assetgen.core.paths import typed_path
from assetgen.nature.planting.layer import LAYER_KEYS, Layer, Names, require_distinct

_KEYS_HEADING = "# The keys of a layer:"

RULES_KEYS = {
    each.name: each
    for each in (
        Parameter("on", Annotated[Names | None, param("The ground, unless `--on` is given")], None),
        Parameter("avoid", Annotated[Names | None, param("Added to `--avoid`")], None),
        Parameter(
            "water_level",
            Annotated[float | None, param("For water that is no mesh", -1e5, 1e5, "m")],
            None,
        ),
    )
}
"""What a rules file can set above its layers."""


@dataclass(frozen=True)
class Rules(Replaceable):
    """Layers, in the order in which they are planted. `load_rules` reads them from a file."""

    layers: tuple[Layer, ...]
    on: tuple[str, ...] | None = None
    avoid: tuple[str, ...] | None = None
    water_level: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "layers", tuple(self.layers))
        for key, parameter in RULES_KEYS.items():
            object.__setattr__(self, key, parameter.parse(getattr(self, key)))
        if not self.layers or not all(isinstance(each, Layer) for each in self.layers):
            raise AssetgenError("Rules need layers. Start from `assetgen new NAME --rules meadow`.")
        require_distinct(self.layers)

    @property
    def settings(self) -> dict[str, Parameter]:
        """The keys that `--set` reaches, such as `water_level` and `grass.density`."""
        keys = {
            f"{layer.name}.{key}": each
            for layer in self.layers
            for key, each in LAYER_KEYS.items()
            if key != "name"
        }
        keys["water_level"] = RULES_KEYS["water_level"]
        return {key: Parameter(key, each.annotation, each.default) for key, each in keys.items()}

    def tuned(self, settings: Mapping[str, Any]) -> "Rules":
        """A copy with those of the settings that are its own."""
        layers = []
        for layer in self.layers:
            names = {key: f"{layer.name}.{key}" for key in LAYER_KEYS}
            changes = {key: settings[name] for key, name in names.items() if name in settings}
            try:
                layers.append(layer.replace(**changes))
            except AssetgenError as error:
                raise AssetgenError(f"Layer {layer.name}: {error}") from error
        return self.replace(
            layers=layers, water_level=settings.get("water_level", self.water_level)
        )


RulesLike: TypeAlias = Rules | Path | str


def rules_file(rules: Path | str) -> Path:
    """The file for a name or a `.toml` path. The project's own hides a stock one of its name."""
    if isinstance(rules, os.PathLike) or rules.lower().endswith(RULES.suffix):
        return typed_path(rules)
    try:
        return RULES.require_alike(rules)
    except AssetgenError:
        if os.path.isfile(file := rules + RULES.suffix):  # noqa: PTH113
            raise AssetgenError(f"Unknown rules {rules!r}. Did you mean {file!r}?") from None
        raise


def load_rules(rules: RulesLike) -> Rules:
    """The rules for a name or a `.toml` file, in which paths start from the file's folder."""
    import tomllib

    if isinstance(rules, Rules):
        return rules
    file = rules_file(rules)
    text = RULES.text_of(file)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise AssetgenError(f"{file}: This is not valid TOML. {error}") from error
    try:
        return _parsed(document, file.parent)
    except AssetgenError as error:
        raise AssetgenError(f"{file}: {error}") from error


def _parsed(document: dict[str, Any], folder: Path) -> Rules:
    for key in sorted(document.keys() - {"layer", *RULES_KEYS}):
        if key in LAYER_KEYS:
            raise AssetgenError(f"{key} must come under a [[layer]].")
        raise unknown("key", key, ["layer", *RULES_KEYS])
    tables = document.pop("layer", [])
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise AssetgenError("Start each layer with [[layer]], in double brackets.")
    layers = []
    for number, table in enumerate(tables, 1):
        try:
            layers.append(_layer(table, folder))
        except AssetgenError as error:
            raise AssetgenError(f"Layer {table.get('name') or number}: {error}") from error
    return Rules(tuple(layers), **document)


def _layer(table: dict[str, Any], folder: Path) -> Layer:
    for key in sorted(table.keys() - LAYER_KEYS.keys()):
        if key in RULES_KEYS:
            raise AssetgenError(f"{key} must come above the first [[layer]].")
        raise unknown("key", key, LAYER_KEYS)

    def beside(word: str, _: bool = False) -> str | None:
        path = folder / typed_path(word)
        return quoted(str(path)) if "." in word and os.path.isfile(path) else None  # noqa: PTH113

    layer = Layer(**table)
    layer = layer.replace(plants=reworded(str(layer.plants), beside))
    # Now, so that a misspelt recipe is named even where its layer finds no place.
    mix_of(str(layer.plants))
    if Path(layer.mask).suffix:
        layer = layer.replace(mask=str(folder / typed_path(layer.mask)))
    return layer


def rules_text(rules: str) -> str:
    """A copy of a rules file, followed by a comment on every key."""
    file = rules_file(rules)
    load_rules(file)
    lines = [RULES.text_of(file).partition(_KEYS_HEADING)[0].rstrip(), "", _KEYS_HEADING]
    for key in LAYER_KEYS.values():
        comment = f"{key.name}: {key.help}. Allowed: {key.allowed}."
        lines += textwrap.wrap(comment, 100, initial_indent="# ", subsequent_indent="#     ")
    return "\n".join(lines) + "\n"
