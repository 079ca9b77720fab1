"""Starts a user's recipe."""

import keyword
import os
from pathlib import Path

from assetgen.authoring.project import RECIPES, project_folder
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_name

TEMPLATE = Path(__file__).with_name("_new_recipe.py")
_PLACEHOLDER = "my_recipe"


def new(name: str, folder: Path | str | None = None, *, dry_run: bool = False) -> Path:
    """Writes a working recipe to `folder/name.py`, and never over an existing file.

    By default the folder is the project's `recipes`.
    """
    if folder is None:
        folder = os.path.relpath(project_folder() / RECIPES.subfolder)
    name = name.removesuffix(".py")
    if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_"):
        raise AssetgenError(
            f"{name!r} cannot name a recipe. Use a Python function name, such as tall_grass."
        )
    require_name("recipe", name)
    path = Path(folder) / f"{name}.py"
    for other, file in (RECIPES.within(RECIPES.stock) | RECIPES.within(Path(folder))).items():
        if other.casefold() == name.casefold():
            raise AssetgenError(
                f"There is a recipe {other} already, in {file}. Choose another name."
            )
    source = TEMPLATE.read_text("utf-8")
    if name in compile(source, TEMPLATE, "exec").co_names and name != _PLACEHOLDER:
        raise AssetgenError(f"The recipe imports something called {name}. Choose another name.")
    if not dry_run:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as written:
            written.write(source.replace(_PLACEHOLDER, name))
    return path
