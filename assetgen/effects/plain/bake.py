"""The tint and roughness go into the glTF material as they are."""

from assetgen.asset import Part
from assetgen.bakes.look import Look
from assetgen.effects import Plain


def bake(part: Part, plain: Plain, look: Look) -> Look:
    return look.tinted(plain.tint).replace(roughness=plain.roughness)
