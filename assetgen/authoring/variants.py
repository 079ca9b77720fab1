"""Recipes that are another recipe with some parameters fixed or declared anew."""

from collections.abc import Callable
from typing import Any

from assetgen.authoring.discovery import load_recipe
from assetgen.authoring.project import RECIPES
from assetgen.authoring.recipe import Recipe
from assetgen.core.errors import unknown


def variant_of(base: Recipe | str, **fixed: Any) -> Callable[[Callable[..., None]], Recipe]:
    """Marks a function with no body as a recipe that runs `base` with the `fixed` values.

    It has the other parameters of `base`, and those that it declares replace their namesakes.
    A name means the stock recipe, even if the project has its own.
    """
    if isinstance(base, str):
        stock = RECIPES.within(RECIPES.stock)
        if base not in stock:
            raise unknown("stock recipe", base, stock)
        base = load_recipe(stock[base])

    def declare(function: Callable[..., Any]) -> Recipe:
        return Recipe(function, base, fixed)

    return declare
