"""Finds a recipe by path, in `./recipes`, or among the stock ones."""

import hashlib
import sys
import unicodedata
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from assetgen.authoring.recipe import Recipe, blaming
from assetgen.authoring.siblings import importing_beside
from assetgen.errors import AssetgenError, unknown
from assetgen.limits import require_name

RecipeLike: TypeAlias = Recipe | Path | str

LOCAL = Path("recipes")
_PACKAGE = Path(__file__).parents[1]
# The wheel carries the checkout's `recipes` folder inside the package.
_INSTALLED = _PACKAGE / "stock_recipes"
STOCK = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "recipes"


def files_in(*folders: Path) -> dict[str, Path]:
    """Recipe files by name; later folders win. Names that start with `_` are helpers."""
    found = {
        _name_of(path): path
        for folder in folders
        for path in folder.glob("[!_.]*.[pP][yY]")
        if path.is_file()
    }
    return dict(sorted(found.items()))


def _name_of(path: Path) -> str:
    """macOS may store an accent apart from its letter, which is not how people type it."""
    return unicodedata.normalize("NFC", path.stem)


def load_recipe(recipe: RecipeLike) -> Recipe:
    """The recipe for a name or a `.py` file. One in `./recipes` hides a stock one of its name."""
    if isinstance(recipe, Recipe):
        return recipe
    path = Path(recipe)
    if path.suffix.lower() != ".py":
        known = files_in(STOCK, LOCAL)
        if str(recipe) not in known:
            raise unknown("recipe", str(recipe), known)
        path = known[str(recipe)]
    if not path.is_file():
        raise AssetgenError(f"There is no recipe file {path}.")
    found = _recipe_in(path)
    if path.parent.resolve() == LOCAL.resolve():
        # As `recipes` lists it. A copy of another recipe's file must not build over that bundle.
        found.name = _name_of(path)
    require_name("recipe", found.name)
    return found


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
        # Compiled afresh: a cached .pyc misses an edit made within the same second.
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    own = {each for each in vars(module).values() if isinstance(each, Recipe) and each.file == file}
    chosen = own if len(own) == 1 else {each for each in own if each.name == path.stem}
    if len(chosen) != 1:
        raise AssetgenError(
            f"{path} must hold one function marked @recipe, but holds {len(own)}."
            + (" Name the main one after the file." if own else "")
        )
    return chosen.pop()
