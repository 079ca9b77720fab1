"""Loads a recipe by path, or by name from the project or the stock ones."""

import hashlib
import sys
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from assetgen.authoring.project import RECIPES, project_folder
from assetgen.authoring.reads import note, unrecorded
from assetgen.authoring.recipe import Recipe, blaming
from assetgen.authoring.siblings import compiled, importing_beside
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_name

RecipeLike: TypeAlias = Recipe | Path | str


def files_in(folder: Path) -> dict[str, Path]:
    """The recipe files in a folder, by name."""
    return RECIPES.within(folder)


def load_recipe(recipe: RecipeLike) -> Recipe:
    """The recipe for a name or a `.py` file. The project's own hides a stock one of its name."""
    if isinstance(recipe, Recipe):
        return recipe
    path = Path(recipe)
    if path.suffix.lower() != ".py":
        path = RECIPES.require(str(recipe))
    note("content", path)
    if not path.is_file():
        raise AssetgenError(f"There is no recipe file {path}.")
    found = _recipe_in(path)
    if found.name != (listed := RECIPES.name_of(path.name)) and _is_the_projects(path):
        # As `recipes` lists it. A copy of another recipe's file must not build over that bundle.
        found.name = listed
    require_name("recipe", found.name)
    return found


def _is_the_projects(file: Path) -> bool:
    with unrecorded():
        own = project_folder() / RECIPES.subfolder
        return own.is_dir() and own.samefile(file.parent)


def run_file(path: Path) -> ModuleType:
    """A user's Python file as a new module. A failure names the file and the line."""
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
        exec(compiled(source, file), vars(module))
    return module


def _recipe_in(path: Path) -> Recipe:
    module, file = run_file(path), str(path.absolute())
    own = {each for each in vars(module).values() if isinstance(each, Recipe) and each.file == file}
    chosen = own if len(own) == 1 else {each for each in own if each.name == path.stem}
    if len(chosen) != 1:
        raise AssetgenError(
            f"{path} must hold one function marked @recipe, but holds {len(own)}."
            + (" Name the main one after the file." if own else "")
        )
    return chosen.pop()
