"""Markdown tables of parameters, controls and the palette, from their declarations."""

import re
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
_DECLARED = by_key(*(each for each in STOCK_CONTROLS if each is not Impostor), Camera, Light)
# The build works these out, and they must agree with the maps or meshes that it makes.
_BAKED = re.compile(r"shelter\.(?!strength)|pbr\.\w+_uv|snow\.cap")
CONTROLS = {
    key: each
    for key, each in _DECLARED.items()
    if not (_BAKED.match(key) or each.help.startswith("Baked:"))
}
# recipes.md explains these once. A recipe lists them by name, and those of `_SIZED` with a range.
_SIZED = ("size", "triangles")
COMMON = (
    *_SIZED,
    *("season", "style", "texture_seed", "leaf_colour", "bark_colour", "leaf_image", "bark_image"),
    "bits",
)
# `assetgen recipes` speaks in sentences, which would crowd a table.
_SHORTER = {
    r"a (whole )?number from |one of | with commas between|, or none$|^text$|^true or false": "",
    r"a colour like #6fa83a": "colour",
    r"a PNG.* file": "image file",
    r"a GLB.* file": "model file",
    r"^acacia, .*": "[species](species.md)",
    r"values, each (text|colour)": r"\1s",
    r"values, each": "values,",
    r"^1 to 1000 texts": "names",
    # Bounds that only keep the arithmetic finite.
    r"1e-0\d to 10{6,}\b": "over 0",
    r"-10{5,} to 10{5,} m": "metres",
}


def recipe(name: str, base: str = "") -> str:
    """With a `base`, only what differs from that recipe."""
    declared = RECIPES[name].parameters
    if base:
        inherited = {(_setting(each), each.allowed) for each in RECIPES[base].parameters.values()}
        declared = {
            key: each
            for key, each in declared.items()
            if (_setting(each), each.allowed) not in inherited
        }
    rows = _rows(each for key, each in declared.items() if key not in COMMON)
    common = [
        f"{_setting(declared[key])} ({_allowed(declared[key])})" if key in _SIZED else f"`{key}`"
        for key in COMMON
        if key in declared
    ]
    if common:
        rows.append(("[Common](#common-parameters)", "", ", ".join(common)))
    return _table(("Parameter and default", "Allowed", "Meaning"), rows)


def controls(*groups: str) -> str:
    own = (each for group in groups for key, each in CONTROLS.items() if _group(key) == group)
    return _table(("Control and default", "Allowed", "Meaning"), _rows(own))


def alike(*groups: str) -> str:
    """Effects that have most controls in common, with a row for each control's name."""
    by_name: dict[str, list[Parameter]] = {}
    for key, each in CONTROLS.items():
        if _group(key) in groups:
            by_name.setdefault(key.partition(".")[2], []).append(each)
    rows = []
    for name, same in by_name.items():
        defaults = {_group(each.name): f"`{as_typed(each.default)}`" for each in same}
        meaning = ". ".join(dict.fromkeys(each.help for each in same))
        cells = (defaults.get(group, "") for group in groups)
        rows.append((f"`{name}`", *cells, _allowed(same[0]), meaning))
    return _table(("Control", *(f"`{group}`" for group in groups), "Allowed", "Meaning"), rows)


def species() -> str:
    return _table(("Key and default", "Allowed", "Meaning"), _rows(KEYS.values()))


def layer() -> str:
    return _table(("Key and default", "Allowed", "Meaning"), _rows(LAYER_KEYS.values()))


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


def _group(key: str) -> str:
    return key.partition(".")[0]


def _setting(parameter: Parameter) -> str:
    """As `--set` would give it its default."""
    return f"`{parameter.name}={as_typed(parameter.default)}`".replace("=`", "`")


def _allowed(parameter: Parameter) -> str:
    allowed = parameter.allowed
    for long, short in _SHORTER.items():
        allowed = re.sub(long, short, allowed)
    return "" if allowed == "colour" and parameter.default else allowed


def _rows(parameters: Iterable[Parameter]) -> list[tuple[str, str, str]]:
    """Neighbours that mean and allow the same share a row."""
    rows: list[tuple[str, str, str]] = []
    for each in parameters:
        setting, allowed = _setting(each), _allowed(each)
        meaning = each.help + (f" (for {', '.join(each.forms)})" if each.forms else "")
        if rows and rows[-1][1] == allowed and meaning in (rows[-1][2], "Likewise"):
            earlier, _, meaning = rows.pop()
            setting = f"{earlier}, {setting}"
        rows.append((setting, allowed, meaning))
    return rows


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in (headings, *rows)
    )
    return "\n".join([head, "|---" * len(headings) + "|", *body])
