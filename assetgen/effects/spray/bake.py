"""Plain viewers get the puffs at rest, as thin as they are on average."""

from assetgen.asset import Part
from assetgen.bakes.look import Look
from assetgen.core import colours
from assetgen.effects import Spray

_TYPICAL_THICKNESS = 0.35


def bake(part: Part, spray: Spray, look: Look) -> Look:
    *rgb, alpha = colours.linear(spray.colour).clip(0, 1).tolist()
    return look.replace(colour=(*rgb, _TYPICAL_THICKNESS * alpha))
