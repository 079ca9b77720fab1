"""The surface of the low-poly style: opaque, matt, and drawn from both sides."""

from typing import Annotated

from assetgen.core.parameters import param
from assetgen.effects.effect import Effect, Traits


class Facets(Effect, frozen=True, kw_only=True):
    """One material suits rock and leaf alike, since light passes only through what sways."""

    traits = Traits(lighting="leaf", two_sided=True)

    translucency: Annotated[
        float, param("Share of sunlight that passes through a free tip", 0, 1)
    ] = 0.42
