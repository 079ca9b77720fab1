"""What can be built, and with which settings."""

from dataclasses import replace

from assetgen.asset.light import PRESET
from assetgen.authoring.discovery import RecipeLike, load_recipe
from assetgen.authoring.project import RECIPES
from assetgen.authoring.recipe import Recipe
from assetgen.authoring.settings import WIND_MAP, controls_of
from assetgen.commands.animate import ANIMATE
from assetgen.commands.build import WINDMAP_SET
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Parameter, parameters_of


def recipes() -> dict[str, Recipe | AssetgenError]:
    """Stock recipes and the project's, by name. A file that fails gives its error."""
    found: dict[str, Recipe | AssetgenError] = {}
    for name, file in RECIPES.all().items():
        try:
            found[name] = load_recipe(file)
        except AssetgenError as error:
            found[name] = error
    return found


def settings_of(recipe: RecipeLike) -> list[Parameter]:
    """A recipe's parameters, the controls of its effects and light, and its species' keys."""
    recipe = load_recipe(recipe)
    asset = recipe()
    acting = controls_of(asset)
    controls = {
        parameter.name: replace(parameter, default=getattr(effect, field))
        for effect in (*asset.effects, asset.lit_by)
        for field, parameter in parameters_of(type(effect)).items()
        if parameter.name in acting
    }
    swaying = any(part.mesh.sway for part in asset.all_parts)
    blown = any(material.wind for material in asset.materials)
    others = (
        [WIND_MAP] * blown + [ANIMATE] * (blown and not asset.scatters) + [WINDMAP_SET] * swaying
    )
    # A light of the recipe's own is none of the presets.
    preset = replace(PRESET, default="") if asset.light else PRESET
    species = recipe.species_keys({}).values()
    return [*recipe.parameters.values(), *controls.values(), preset, *others, *species]
