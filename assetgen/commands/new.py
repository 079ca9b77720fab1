"""Starts a user's recipe, effect, species or planting rules from a small working one."""

import keyword
import os
from pathlib import Path

from assetgen.authoring.project import EFFECTS, RECIPES, RULES, SPECIES, Catalogue, project_folder
from assetgen.authoring.species_files import load_species, species_text
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_name
from assetgen.effects.declaration import require_effect_name
from assetgen.effects.effect import EFFECT_FILE

TEMPLATES = Path(__file__).with_name("templates")


def new(
    name: str,
    folder: Path | str | None = None,
    *,
    effect: bool = False,
    species: str | None = None,
    rules: str | None = None,
    dry_run: bool = False,
) -> Path:
    """Writes a working recipe to `folder/name.py`, and never over an existing file.

    By default the folder is the project's `recipes`. With `effect`, it also writes the project's
    `effects/name`, which the recipe wears. With `species`, it writes no recipe but a commented
    copy of that species, to `name.toml` in the project's `species`. `rules` does likewise, in
    the project's `rules`.
    """
    project = Path(os.path.relpath(project_folder()))
    if effect + (species is not None) + (rules is not None) > 1:
        raise AssetgenError("Start an effect, a species or rules, one at a time.")
    if species is not None:
        text = species_text(load_species(species))
        return _new_data(SPECIES, name, Path(folder or project / SPECIES.subfolder), text, dry_run)
    if rules is not None:
        from assetgen.nature.planting.rules import rules_text

        text = rules_text(rules)
        return _new_data(RULES, name, Path(folder or project / RULES.subfolder), text, dry_run)
    folder = project / RECIPES.subfolder if folder is None else Path(folder)
    name = name.removesuffix(".py")
    _require_new_recipe(name, folder)
    path = folder / f"{name}.py"
    if effect:
        require_effect_name(name)
        home = project / EFFECTS.subfolder / name
        if os.path.lexists(home):
            raise AssetgenError(f"There is an effect {name} already, in {home}.")
        files = {home / EFFECT_FILE: "effect.py", home / f"{name}.glsl": "effect.glsl"}
        files[path] = "wearing.py"
    else:
        files = {path: "recipe.py"}
    texts = {file: _filled(template, name) for file, template in files.items()}
    for file, text in () if dry_run else texts.items():
        _write(file, text)
    return path


def _new_data(things: Catalogue, name: str, folder: Path, text: str, dry_run: bool) -> Path:
    name = name.removesuffix(things.suffix)
    require_name(things.noun, name)
    if name.startswith("_"):
        raise AssetgenError(f"{name!r} cannot name a {things.noun}, since it starts with '_'.")
    _require_unused(things, name, folder)
    path = folder / (name + things.suffix)
    if not dry_run:
        _write(path, text)
    return path


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("x", encoding="utf-8") as written:
        written.write(text)


def _require_new_recipe(name: str, folder: Path) -> None:
    if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_"):
        raise AssetgenError(
            f"{name!r} cannot name a recipe. Use a Python function name, such as tall_grass."
        )
    require_name("recipe", name)
    _require_unused(RECIPES, name, folder)


def _require_unused(things: Catalogue, name: str, folder: Path) -> None:
    for other, file in (things.within(things.stock) | things.within(folder)).items():
        if other.casefold() == name.casefold():
            raise AssetgenError(
                f"There is a {things.noun} {other} already, in {file}. Choose another name."
            )


def _filled(template: str, name: str) -> str:
    text = (TEMPLATES / template).read_text("utf-8")
    used = compile(text, template, "exec").co_names if template.endswith(".py") else ()
    if name in used and name not in ("my_recipe", "my_effect"):
        raise AssetgenError(f"The recipe imports something called {name}. Choose another name.")
    text = text.replace("my_recipe", "my_effect").replace("my_effect", name)
    return text.replace("MyEffect", name.title().replace("_", ""))
