"""Puffs of mist that billow from the foot of a waterfall."""

from typing import Annotated

from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Traits

# In metres, as in spray.glsl.
LARGEST_PUFF = 4.0


class Spray(Effect, frozen=True, kw_only=True):
    """Each puff is an upright square that faces the way it drifts, and wears the whole texture.

    `custom` is its radius, and how far through its life it starts.
    """

    traits = Traits(
        lighting="leaf",
        blend=True,
        two_sided=True,
        casts_shadows=False,
        reach=5 * LARGEST_PUFF,
        attributes=("custom",),
    )

    colour: Annotated[Colour, param("Alpha is how thick one puff gets")] = "#f2f8ffd0"
    life: Annotated[float, param("How long a puff lasts", 0.2, 20, "s")] = 3.0
    rise: Annotated[float, param("How far it climbs meanwhile, in its radii", 0, 2)] = 1.1
    drift: Annotated[float, param("How far it goes downstream, likewise", 0, 2)] = 1.0
