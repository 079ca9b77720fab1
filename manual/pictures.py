"""The catalogue's pictures, and the README's loop."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from assetgen import Asset, Recipe, doctor, make, render
from manual import DOCS, IMAGES
from manual.opening_loop import opening_loop
from manual.pages import examples
from manual.tables import RECIPES

_SIZE, _TREE_SIZE = (800, 450), (300, 300)
_SPECIES = ("oak", "birch", "pine", "palm")
# Recipes that are shown as a row: the parameter that differs, and its values.
_ROWS = {
    "tree": ("species", _SPECIES),
    "flower": ("kind", ("daisy", "poppy", "lupin", "cornflower", "buttercup")),
    "fern": ("season", ("summer", "autumn")),
    "reeds": ("season", ("spring", "summer", "autumn", "winter")),
    "wheat": ("season", ("spring", "summer", "autumn")),
    "mushroom": ("kind", ("toadstool", "porcini", "chanterelle", "bonnet")),
    "log": ("kind", ("fallen", "stump")),
    "vine": ("season", ("summer", "autumn")),
}


def update() -> None:
    for name, recipe in RECIPES.items():
        subject = _row(recipe, *_ROWS[name]) if name in _ROWS else recipe
        render(subject, IMAGES / f"{name}.jpg", size=_SIZE)
    with TemporaryDirectory() as folder:
        render(_tutorial_recipe(Path(folder)), IMAGES / "sedge.jpg", size=_SIZE)
        _trees(Path(folder)).save(IMAGES / "trees.jpg", quality=80)
    if doctor().software:
        print("Kept pond.webp: only a GPU draws loops smoothly and supersampled.")
    else:
        (IMAGES / "pond.webp").write_bytes(opening_loop())


def _row(recipe: Recipe, parameter: str, values: tuple[str, ...]) -> Asset:
    parts, edge = [], 0.0
    for value in values:
        own = make(recipe, settings={parameter: value}).parts
        across = np.concatenate([part.mesh.positions[:, 0] for part in own])
        parts += [replace(part, name=value, at=(edge - across.min(), 0, 0)) for part in own]
        edge += np.ptp(across)
    return Asset(*parts)


def _tutorial_recipe(scratch: Path) -> Path:
    file = scratch / "sedge.py"
    file.write_text(dict(examples((DOCS / "tutorial.md").read_text("utf-8")))["python"], "utf-8")
    return file


def _trees(scratch: Path, seeds: int = 6) -> Image.Image:
    kinds = [("tree", {"species": each}) for each in _SPECIES] + [("willow", {}), ("bush", {})]
    width, height = _TREE_SIZE
    sheet = Image.new("RGB", (seeds * width, len(kinds) * height))
    for row, (name, own) in enumerate(kinds):
        settings = {**own, "size": 256}
        for seed in range(seeds):
            file = scratch / "tree.png"
            render(RECIPES[name], file, size=_TREE_SIZE, seed=seed, settings=settings)
            with Image.open(file) as picture:
                sheet.paste(picture, (seed * width, row * height))
    return sheet
