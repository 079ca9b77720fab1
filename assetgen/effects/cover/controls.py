"""The controls that moss, snow and sand have in common."""

from typing import Annotated, Literal, TypeAlias

from assetgen.core.parameters import param

_Component: TypeAlias = Annotated[float, param("", -10, 10)]

Amount: TypeAlias = Annotated[float, param("0 is bare; 1 covers all that faces it", 0, 1)]
Direction: TypeAlias = Annotated[
    tuple[_Component, _Component, _Component], param("The covered side, in the world")
]
PatchSize: TypeAlias = Annotated[float, param("Width of a patch; detail follows", 0.01, 100, "m")]
Patchiness: TypeAlias = Annotated[float, param("0 follows the slope alone", 0, 3)]
Softness: TypeAlias = Annotated[float, param("Width of the edge", 0.01, 1)]
Space: TypeAlias = Annotated[
    Literal["world", "object"], param("What the pattern is fixed to; object suits what moves")
]
