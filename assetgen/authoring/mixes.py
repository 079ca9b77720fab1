"""Recipes and models named in a parameter, as in `grass_strand(height=0.3):8,oak.glb:1`."""

import math
import os
import re
from collections.abc import Callable, Container
from contextvars import ContextVar
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from assetgen.asset import Asset, Random
from assetgen.authoring.discovery import load_recipe
from assetgen.authoring.project import RECIPES
from assetgen.authoring.recipe import Recipe
from assetgen.authoring.settings import (
    Settings,
    controls_of,
    is_scene_wide,
    parse_settings,
    tuned,
)
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import name_from
from assetgen.core.paths import typed_path

# A colon before a slash is a Windows drive's, and brackets without `=` are part of a file's name.
_ENTRY = re.compile(r"(?s)(.+?)(?<!\s)\s*+(?:\(\s*+([\w.]+=[^()]*)\))?\s*+(?::([^:/\\]*))?")
_COMMA = re.compile(r",(?![^()]*\))")
_SETTING = re.compile(r"([\w.]+)=(.*?)(?:[\s,]+(?=[\w.]+=)|\s*$)")
_QUOTED = re.compile(r'(?<![^\s,=])".+?"(?![^\s,:()])')
# Unlike Path's methods, these do not raise for a word that is too long to name a file.
_is_file, _is_folder = os.path.isfile, os.path.isdir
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
        name, outer = self.name, _making.get()
        if self.recipe.file in outer:
            raise AssetgenError(f"{name} cannot be made of itself. Name another recipe.")
        settings = {**(defaults or {}), **self.settings}
        token = _making.set((*outer, self.recipe.file))
        try:
            asset = self.recipe(rng, **_among(settings, self.recipe.settings))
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
    """Recipes with commas between. Each may have `(KEY=VALUE ...)`, and then `:WEIGHT`.

    A path that holds brackets, commas or `=` goes between double quotes.
    """
    mix = [ingredient(text[entry]) for entry in _entries(text)]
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
        chosen = _with_settings(ingredient(entry), settings)
        return chosen.make(rng.child(chosen.name), shared)

    return make


def files_named(text: str) -> list[str]:
    """The recipe files, models and bundles in a mix, and the files in their settings, as typed."""
    return [
        word.text
        for words in (_words(text[entry]) for entry in _entries(text))
        for word in words.all
        if ("." in word.text and _is_file(typed_path(word.text)))
        or (word is words.recipe and _is_model(word.text) and _is_file(file_of(word.text)))
    ]


def file_of(word: str) -> Path:
    """The file that a word of `files_named` stands for: for a bundle, its manifest."""
    path = typed_path(word)
    return path / "manifest.json" if _is_folder(path) else path


def _is_model(word: str) -> bool:
    """A bare name means a recipe, even beside a folder of that name."""
    if word.lower().endswith(".py"):
        return False
    if Path(word).name != word:
        return True
    return not RECIPES.find(word) and ("." in word or _is_folder(typed_path(word)))


def reworded(text: str, change: Callable[[str, bool], str | None]) -> str:
    """The mix with some of its words replaced. `change` is told whether the word is a recipe."""
    for entry in reversed(_entries(text)):
        words = _words(text[entry])
        for word in reversed(words.all):
            if (changed := change(word.text, word is words.recipe)) is not None:
                text = text[: entry.start + word.start] + changed + text[entry.start + word.end :]
    return text


def without_folders(text: str) -> str:
    """The mix with each file's name in place of its path."""
    files = files_named(text)
    return reworded(text, lambda word, _: quoted(Path(word).name) if word in files else None)


def quoted(path: str, always: bool = False) -> str:
    """A path as a word of a mix."""
    return f'"{path}"' if always or re.search(r"[(),=]", path) else path


class _Word(NamedTuple):
    text: str
    """Without its quotes."""
    start: int
    end: int


class _Words(NamedTuple):
    recipe: _Word
    settings: dict[str, _Word]
    weight: str | None

    @property
    def all(self) -> list[_Word]:
        return [self.recipe, *sorted(self.settings.values(), key=lambda word: word.start)]


def _masked(text: str) -> str:
    """At the same length, with no punctuation left between quotes."""
    return _QUOTED.sub(lambda found: "_" * len(found[0]), text)


def _entries(text: str) -> list[slice]:
    commas = [found.start() for found in _COMMA.finditer(_masked(text))]
    entries = (slice(start + 1, end) for start, end in pairwise([-1, *commas, len(text)]))
    return [entry for entry in entries if text[entry].strip()]


def _words(entry: str) -> _Words:
    masked = _masked(entry)
    match = _ENTRY.fullmatch(masked, len(masked) - len(masked.lstrip()), len(masked.rstrip()))
    if not match:
        raise AssetgenError("A recipe's name cannot be empty.")

    def word(start: int, end: int) -> _Word:
        text = entry[start:end]
        return _Word(text[1:-1] if _QUOTED.fullmatch(text) else text, start, end)

    pairs = _SETTING.finditer(masked, *match.span(2)) if match[2] else ()
    return _Words(word(*match.span(1)), {pair[1]: word(*pair.span(2)) for pair in pairs}, match[3])


def ingredient(entry: str, weight: float | None = None, **settings: Any) -> Ingredient:
    """One entry of a mix. `ingredient("tree", 3, species="oak")` is `tree(species=oak):3`."""
    words = _words(entry)
    name, typed = words.recipe.text, words.weight if weight is None else weight
    try:
        weight = 1.0 if typed is None else float(typed)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise AssetgenError(f"The weight in {entry!r} must be a number, 0 or more.")
    given = {key: word.text for key, word in words.settings.items()}
    if _is_model(name):
        # By name, because it stands on the packages above this one, as every recipe does.
        recipe: Recipe = import_module("assetgen.commands.model_recipe").model
        given["file"] = str(path := typed_path(name))
        if not (_is_file(path) or _is_folder(path)):
            raise AssetgenError(f"There is no model file or bundle {path}.")
        title = name_from(path.name if path.is_dir() else path.stem).strip(" .-") or recipe.name
    else:
        recipe = load_recipe(typed_path(name) if name.lower().endswith(".py") else name)
        title = recipe.name
    chosen = _with_settings(Ingredient(recipe, {}, weight, title), given | settings)
    for key in filter(is_scene_wide, chosen.settings):
        raise AssetgenError(f"{key} belongs to the whole scene. Set it outside the brackets.")
    return chosen


def _with_settings(chosen: Ingredient, settings: Settings) -> Ingredient:
    # Unlike a shared setting, one that this recipe lacks is a mistake.
    parsed = parse_settings(settings, chosen.recipe.settings.values())
    return replace(chosen, settings={**chosen.settings, **parsed})
