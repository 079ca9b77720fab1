"""Finds a recipe by path, in `./recipes`, or among the stock ones."""

import hashlib
import os
import sys
import unicodedata
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import TypeAlias

from assetgen.authoring.folders import LOCAL, STOCK
from assetgen.authoring.recipe import Recipe, blaming
from assetgen.authoring.siblings import importing_beside
from assetgen.errors import AssetgenError, unknown
from assetgen.limits import require_name

RecipeLike: TypeAlias = Recipe | Path | str


def files_in(*folders: Path, only: str | None = None) -> dict[str, Path]:
    """Recipe files by name; later folders win. Names that start with `_` are helpers."""
    found = {}
    for folder in folders:
        for file in os.listdir(folder) if folder.is_dir() else ():  # noqa: PTH208
            if file[0] not in "_." and file[-3:].lower() == ".py":
                name = _name_of(file)
                if only in (None, name) and (folder / file).is_file():
                    found[name] = folder / file
    return dict(sorted(found.items()))


def _name_of(file: str) -> str:
    """macOS may store an accent apart from its letter, which is not how people type it."""
    return unicodedata.normalize("NFC", file[: -len(".py")])


def load_recipe(recipe: RecipeLike) -> Recipe:
    """The recipe for a name or a `.py` file. One in `./recipes` hides a stock one of its name."""
    if isinstance(recipe, Recipe):
        return recipe
    path = Path(recipe)
    if path.suffix.lower() != ".py":
        path = _named(str(recipe))
    if not path.is_file():
        raise AssetgenError(f"There is no recipe file {path}.")
    found = _recipe_in(path)
    if LOCAL.is_dir() and LOCAL.samefile(path.parent):
        # As `recipes` lists it. A copy of another recipe's file must not build over that bundle.
        found.name = _name_of(path.name)
    require_name("recipe", found.name)
    return found


def _named(name: str) -> Path:
    if found := files_in(STOCK, LOCAL, only=name):
        return found[name]
    raise unknown("recipe", name, files_in(STOCK, LOCAL))


@lru_cache(64)
def _compiled(source: bytes, file: str) -> CodeType:
    """Kept by its text: a .pyc misses an edit made within the same second."""
    return compile(source, file, "exec", dont_inherit=True)


def _recipe_in(path: Path) -> Recipe:
    file, source = str(path.absolute()), path.read_bytes()
    if b"\0" in source:
        raise AssetgenError(
            f"{path} is UTF-16 or binary, which Python cannot run. Save it as UTF-8."
        )
    module = ModuleType(f"assetgen_recipe_{hashlib.sha256(file.encode()).hexdigest()[:12]}")
    module.__file__ = file
    # Dataclasses and postponed annotations look their module up here.
    sys.modules[module.__name__] = module
    with importing_beside(file), blaming(file):
        # Run afresh, so that edited imports reload and no build sees another's globals.
        exec(_compiled(source, file), vars(module))
    own = {each for each in vars(module).values() if isinstance(each, Recipe) and each.file == file}
    chosen = own if len(own) == 1 else {each for each in own if each.name == path.stem}
    if len(chosen) != 1:
        raise AssetgenError(
            f"{path} must hold one function marked @recipe, but holds {len(own)}."
            + (" Name the main one after the file." if own else "")
        )
    return chosen.pop()
