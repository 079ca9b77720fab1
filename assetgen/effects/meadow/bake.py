"""Plain viewers get the blades' tint."""

from assetgen.asset import Part
from assetgen.bakes.look import Look
from assetgen.effects.meadow.effect import Meadow


def bake(part: Part, meadow: Meadow, look: Look) -> Look:
    return look.tinted(meadow.tint)
