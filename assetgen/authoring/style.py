"""The parameters by which a recipe offers both looks, and the seasons."""

from typing import Annotated, Literal, TypeAlias

from assetgen.authoring.recipe import Recipe
from assetgen.core.parameters import Parameter, param

Style: TypeAlias = Annotated[
    Literal["stylised", "lowpoly"], param("Painted, or flat-shaded from one palette")
]
Season: TypeAlias = Literal["spring", "summer", "autumn", "winter"]
STYLE = Parameter("style", Style, "stylised")


def takes_style(recipe: Recipe) -> bool:
    """False for a recipe whose own parameter of that name means something else."""
    own = recipe.parameters.get(STYLE.name)
    return own is not None and own.allowed == STYLE.allowed
