"""The commands that list a project's recipes, and start new ones."""

from invoke import Context

import assetgen
from assetgen.cli import printing
from assetgen.cli.plumbing import command


@command(name="Show this recipe's parameters and effect controls.")
def recipes(c: Context, name: str | None = None) -> None:
    """List the recipes, or one recipe's parameters."""
    if name is None:
        printing.recipes(assetgen.recipes())
    else:
        recipe = assetgen.load_recipe(name)
        printing.parameters(recipe, assetgen.settings_of(recipe))


@command(
    name="Name of the new recipe, species or rules.",
    effect="Also write a working effect to effects/NAME/, which the recipe wears.",
    species="Write no recipe, but a copy of this species to species/NAME.toml.",
    rules="Write no recipe, but a copy of these planting rules to rules/NAME.toml.",
)
def new(
    c: Context,
    name: str,
    effect: bool = False,
    species: str | None = None,
    rules: str | None = None,
    dry: bool = False,
) -> None:
    """Write a working recipe to recipes/NAME.py: new NAME [options]."""
    path = assetgen.new(name, effect=effect, species=species, rules=rules, dry_run=dry)
    if rules is not None:
        words = f'dress LEVEL --rules "{path.stem}"'
        printing.wrote(path, dry, f"Plant with it: {printing.binary()} {words}")
        return
    if effect:
        printing.wrote(path.parent.with_name("effects") / path.stem, dry)
    words = path.stem if species is None else f'tree --set "species={path.stem}"'
    printing.wrote(path, dry, f"Build it with: {printing.binary()} build {words}")
