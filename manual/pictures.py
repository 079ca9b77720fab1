"""The catalogue's pictures, and the README's loop."""

import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import numpy as np
from PIL import Image

from assetgen import Asset, Recipe, doctor, dress, make, render
from assetgen.asset.light import Preset
from manual import DOCS, IMAGES
from manual.low_poly_sheet import low_poly_sheet
from manual.opening_loop import opening_loop
from manual.pages import examples
from manual.tables import RECIPES

_SIZE, _TREE_SIZE = (800, 450), (340, 340)
_SPECIES = (
    "oak", "birch", "pine", "palm", "willow", "maple", "cherry", "apple", "beech", "bush",
    "poplar", "aspen", "larch", "spruce", "cypress",
    "olive", "acacia", "baobab", "bamboo", "saguaro",
)  # fmt: skip
_BEST_SEASONS = dict.fromkeys(("maple", "aspen", "larch"), "autumn")
_BEST_SEASONS |= dict.fromkeys(("cherry", "bush"), "spring")
_SHEETS: dict[str, list[dict[str, Any]]] = {
    "trees": [{"species": each, "season": _BEST_SEASONS.get(each, "summer")} for each in _SPECIES],
    "tree_ages": [{"age": 0}, {}, {"age": 1}, {"health": 0.4}, {"health": 0}],
}
_EXAMPLES = {"sedge": "tutorial.md", "brook": "scenes.md", "poppies": "../README.md"}
_LIT_SIZE = 480, 270
_DRESSED_SIZE = 560, 315
_DRESSINGS = {"meadow": "", "forest": "", "marsh": "", "desert": "cover=sand water_level=0"}
# Recipes that are shown as a row: the parameter that differs, and its values.
_ROWS = {
    "tree": ("species", _SPECIES[:4]),
    "flower": ("kind", ("daisy", "poppy", "lupin", "cornflower", "buttercup")),
    "fern": ("season", ("summer", "autumn")),
    "reeds": ("season", ("spring", "summer", "autumn", "winter")),
    "wheat": ("season", ("spring", "summer", "autumn")),
    "mushroom": ("kind", ("toadstool", "porcini", "chanterelle", "bonnet")),
    "log": ("kind", ("fallen", "stump")),
    "vine": ("season", ("summer", "autumn")),
}


def update() -> None:
    """Building takes longer than drawing, so each picture has a process."""
    sheets = ["low_poly", "dressing", "light", *_SHEETS]
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        loop = pool.submit(_opening)
        list(pool.map(_draw, [*sheets, *_EXAMPLES, *RECIPES]))
        loop.result()


def _opening() -> None:
    if doctor().software:
        print("Kept valley.webp: only a GPU draws loops smoothly and supersampled.")
    else:
        (IMAGES / "valley.webp").write_bytes(opening_loop())


def _draw(name: str) -> None:
    file = IMAGES / f"{name}.jpg"
    sheets = {"low_poly": low_poly_sheet, "dressing": _dressed, "light": _lit}
    sheets |= {each: partial(_trees, settings=own) for each, own in _SHEETS.items()}
    with TemporaryDirectory() as folder:
        if name in sheets:
            sheets[name](Path(folder)).save(file, quality=78, optimize=True)
        elif name in _EXAMPLES:
            render(_first_recipe(_EXAMPLES[name], Path(folder) / name), file, size=_SIZE)
        else:
            recipe = RECIPES[name]
            render(_row(recipe, *_ROWS[name]) if name in _ROWS else recipe, file, size=_SIZE)


def _row(recipe: Recipe, parameter: str, values: tuple[str, ...]) -> Asset:
    parts, edge = [], 0.0
    for value in values:
        own = make(recipe, settings={parameter: value}).parts
        across = np.concatenate([part.mesh.positions[:, 0] for part in own])
        parts += [replace(part, name=value, at=(edge - across.min(), 0, 0)) for part in own]
        edge += np.ptp(across)
    return Asset(*parts)


def _first_recipe(page: str, stem: Path) -> Path:
    blocks = examples((DOCS / page).read_text("utf-8"))
    file = stem.with_suffix(".py")
    file.write_text(next(code for language, code in blocks if language == "python"), "utf-8")
    return file


def _dressed(scratch: Path) -> Image.Image:
    """One terrain under each of the stock rules."""
    width, height = _DRESSED_SIZE
    sheet = Image.new("RGB", (2 * width, 2 * height))
    for index, (rules, own) in enumerate(_DRESSINGS.items()):
        level, no_capsule = f"terrain(width=100 height=9 {own})", {"push.power": 0}
        bundle = dress(level, rules, settings=no_capsule, out=scratch, preview=False)
        with Image.open(
            render(bundle.folder, scratch / "level.png", size=_DRESSED_SIZE)
        ) as picture:
            sheet.paste(picture, (index % 2 * width, index // 2 * height))
    return sheet


def _lit(scratch: Path) -> Image.Image:
    """The pond under each preset."""
    (width, height), pond = _LIT_SIZE, make("pond")
    sheet = Image.new("RGB", (3 * width, 2 * height))
    for index, name in enumerate(get_args(Preset)):
        file = render(pond, scratch / "lit.png", size=_LIT_SIZE, settings={"light": name})
        with Image.open(file) as picture:
            sheet.paste(picture, (index % 3 * width, index // 3 * height))
    return sheet


def _trees(scratch: Path, settings: Sequence[dict[str, Any]]) -> Image.Image:
    """A tree for each of the settings, five to a row."""
    width, height = _TREE_SIZE
    sheet = Image.new("RGB", (5 * width, len(settings) // 5 * height))
    for index, own in enumerate(settings):
        file = scratch / "tree.png"
        render(RECIPES["tree"], file, size=_TREE_SIZE, settings=own)
        with Image.open(file) as picture:
            sheet.paste(picture, (index % 5 * width, index // 5 * height))
    return sheet
