"""Plain viewers get the tint, but neither the blend at the roots nor light from behind."""

from assetgen.asset import Part
from assetgen.bakes.look import Look
from assetgen.effects import Foliage


def bake(part: Part, foliage: Foliage, look: Look) -> Look:
    return look.tinted(foliage.tint)
