"""Other recipes named in a parameter, as in `grass_strand(height=0.3 bend=20):8,fern.py:1`."""

import math
import re
from collections.abc import Callable, Container
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from assetgen.asset import Asset, Random
from assetgen.authoring.discovery import load_recipe
from assetgen.authoring.recipe import Recipe
from assetgen.authoring.settings import Settings, by_key, controls_of, parse_settings, tuned
from assetgen.effects import EFFECTS, Push, SceneWind
from assetgen.errors import AssetgenError
from assetgen.paths import typed_path

# A colon before a slash is a Windows drive's, and brackets without `=` are part of a file's name.
_ENTRY = re.compile(r"(.+?)\s*(?:\(\s*([\w.]+=[^()]*)\))?\s*(?::([^:/\\]*))?", re.DOTALL)
_COMMA = re.compile(r",(?![^()]*\))")
_SETTING = re.compile(r"([\w.]+)=(.*?)(?:[\s,]+(?=[\w.]+=)|\s*$)")
_OF_MATERIALS = by_key(*EFFECTS).keys() - by_key(SceneWind, Push).keys()
_making: ContextVar[tuple[str, ...]] = ContextVar("making", default=())


@dataclass(frozen=True)
class Ingredient:
    recipe: Recipe
    settings: Settings
    weight: float
    name: str
    """The recipe's, with a number if the mix has it more than once."""

    def make(self, rng: Random, defaults: Settings | None = None) -> Asset:
        """Its model. Each of `defaults` counts where the model has that setting and it is unset."""
        name, outer = self.recipe.name, _making.get()
        if self.recipe.file in outer:
            raise AssetgenError(f"{name} cannot be made of itself. Name another recipe.")
        settings = {**(defaults or {}), **self.settings}
        token = _making.set((*outer, self.recipe.file))
        try:
            asset = self.recipe(rng, **_among(settings, self.recipe.parameters))
        finally:
            _making.reset(token)
        if asset.scatters:
            raise AssetgenError(f"{name} is itself a field, so it cannot be part of one.")
        if not asset.parts:
            raise AssetgenError(f"{name} makes only textures, and a model is needed here.")
        return tuned(asset, {**_among(settings, controls_of(asset)), **self.settings})


def _among(settings: Settings, keys: Container[str]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if key in keys}


def mix_of(text: str) -> list[Ingredient]:
    """Recipes with commas between. Each may have `(KEY=VALUE ...)`, and then `:WEIGHT`."""
    mix = [ingredient(entry) for entry in _COMMA.split(text) if entry.strip()]
    if not any(each.weight for each in mix):
        raise AssetgenError(f"{text!r} names no recipe with a weight above 0, as in rock:1.")
    names = [each.name for each in mix]
    return [
        replace(each, name=f"{each.name}_{number}") if names.count(each.name) > 1 else each
        for number, each in enumerate(mix, 1)
        if each.weight
    ]


def maker(rng: Random, **shared: Any) -> Callable[..., Asset]:
    """For scenes: `make("tree(species=pine)", height=9)`, with `shared` for all that take them."""

    def make(entry: str, **settings: Any) -> Asset:
        chosen = ingredient(entry)
        # Unlike a shared setting, one that this recipe lacks is a mistake.
        parsed = parse_settings(settings, chosen.recipe.parameters.values())
        chosen = replace(chosen, settings={**chosen.settings, **parsed})
        return chosen.make(rng.child(chosen.name), shared)

    return make


def files_named(text: str) -> list[str]:
    """The recipe files in a mix, and the files among their settings, as typed."""
    return [word for word in words_in(text) if "." in word and typed_path(word).is_file()]


def words_in(text: str) -> list[str]:
    """The recipes in a mix, and the values of their settings."""
    return [
        word
        for entry in _entries(text)
        for word in (entry[1], *dict(_SETTING.findall(entry[2] or "")).values())
    ]


def reworded(text: str, change: Callable[[str, bool], str]) -> str:
    """The mix with each of its words changed. `change` is told whether the word is a recipe."""
    entries = []
    for entry in _entries(text):
        name, settings, weight = entry.groups()
        pairs = [f"{key}={change(word, False)}" for key, word in _SETTING.findall(settings or "")]
        brackets = f"({' '.join(pairs)})" if pairs else ""
        entries.append(change(name, True) + brackets + ("" if weight is None else f":{weight}"))
    return ",".join(entries)


def _entries(text: str) -> list[re.Match[str]]:
    return [match for entry in _COMMA.split(text) if (match := _ENTRY.fullmatch(entry.strip()))]


def ingredient(entry: str) -> Ingredient:
    """One entry of a mix."""
    if not (match := _ENTRY.fullmatch(entry.strip())):
        raise AssetgenError("A recipe's name cannot be empty.")
    name, settings, typed = match.groups()
    try:
        weight = 1.0 if typed is None else float(typed)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise AssetgenError(f"The weight in {entry!r} must be a number, 0 or more.")
    recipe = load_recipe(typed_path(name) if name.lower().endswith(".py") else name)
    parsed = parse_settings(dict(_SETTING.findall(settings or "")), recipe.parameters.values())
    for key in parsed.keys() - recipe.parameters.keys() - _OF_MATERIALS:
        raise AssetgenError(f"{key} belongs to the whole scene. Set it outside the brackets.")
    return Ingredient(recipe, parsed, weight, recipe.name)
