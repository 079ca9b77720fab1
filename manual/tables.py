"""Markdown tables of recipes, effect controls and the palette, from their declarations."""

from collections.abc import Iterable, Sequence

from assetgen import Light, load_recipe
from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from assetgen.authoring.palette import PALETTE
from assetgen.authoring.settings import by_key
from assetgen.authoring.species import KEYS
from assetgen.core.parameters import Parameter, as_typed
from assetgen.effects import STOCK_CONTROLS, Impostor
from assetgen.nature.planting.layer import LAYER_KEYS
from assetgen.renderer.view import Camera

RECIPES = {name: load_recipe(file) for name, file in files_in(STOCK).items()}
# Those of an impostor are measured, and cannot be set.
CONTROLS = by_key(*(each for each in STOCK_CONTROLS if each is not Impostor), Camera, Light)
# `assetgen recipes` speaks in sentences, which would crowd a table.
_SHORTER = {
    "a number from ": "",
    "a whole number from ": "whole, ",
    "one of ": "",
    "a colour like #6fa83a": "colour",
    "a PNG, JPEG, TGA or WebP file": "image file",
    "a GLB, glTF, OBJ, PLY or STL file": "model file",
    " with commas between": "",
}


def catalogue() -> str:
    rows = [(f"[`{name}`](#{name})", each.summary) for name, each in RECIPES.items()]
    return _table(("Recipe", "Builds"), rows)


def recipe(name: str) -> str:
    return _parameters("Parameter", RECIPES[name].parameters.values())


def controls(group: str) -> str:
    own = (each for key, each in CONTROLS.items() if key.startswith(f"{group}."))
    return _parameters("Control", own)


def species() -> str:
    return _parameters("Key", KEYS.values())


def layer() -> str:
    return _parameters("Key", LAYER_KEYS.values())


def palette() -> str:
    rows = []
    for name, colour in PALETTE.items():
        takers = (
            f"`{recipe}`"
            for recipe, declared in RECIPES.items()
            if any(each.palette == name for each in declared.parameters.values())
        )
        rows.append((f"`{name}`", colour.help, ", ".join(takers)))
    return _table(("Colour", "Meaning", "Taken by"), rows)


def _parameters(heading: str, parameters: Iterable[Parameter]) -> str:
    rows = []
    for each in parameters:
        allowed, default = each.allowed, as_typed(each.default)
        for long, short in _SHORTER.items():
            allowed = allowed.replace(long, short)
        meaning = each.help + (f" (for {', '.join(each.forms)})" if each.forms else "")
        rows.append((f"`{each.name}`", default and f"`{default}`", allowed, meaning))
    return _table((heading, "Default", "Allowed", "Meaning"), rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in (headings, *rows)
    )
    return "\n".join([head, "|---" * len(headings) + "|", *body])
