"""A look for terrain whose file leaves its colours to the game."""

import numpy as np

from assetgen.asset import Part
from assetgen.core import colours
from assetgen.core.arrays import mix, smoothstep
from assetgen.effects import Foliage, Plain

TURF, _STONE = colours.linear("#5d8a38")[:3], colours.linear("#8f877b")[:3]
# Metres. A smaller thing may really be black or pure red.
_LEAST_WIDTH = 8.0


def holds_masks(part: Part) -> bool:
    """Whether its vertex colours are mostly black, or else several pure primaries."""
    tints = part.mesh.tints
    if tints is None or np.ptp(part.mesh.positions[:, ::2], axis=0).max() < _LEAST_WIDTH:
        return False
    lit = tints[:, :3] > 0.002
    black, pure = ~lit.any(axis=1), lit.sum(axis=1) == 1
    return bool(black.mean() > 0.5 or (pure.mean() > 0.5 and lit[pure].any(axis=0).sum() > 1))


def is_blank(part: Part) -> bool:
    """Whether it is a plain white or pale grey, as a mesh is until it gets its material."""
    material = part.material
    tint = colours.linear(getattr(material.surface, "tint", "#000000"))[:3]
    is_plain = isinstance(material.surface, Plain | Foliage) and not (
        material.textures or material.layers
    )
    return is_plain and part.mesh.tints is None and bool(tint.min() == tint.max() > 0.4)


def as_shown(part: Part) -> Part:
    """The part without its masks. If it then has no colour, it gets turf and stone by slope."""
    if not holds_masks(part):
        return part
    if part.material.texture is not None:
        return part.replace(mesh=part.mesh.replace(tints=None))
    level = smoothstep(0.55, 0.8, part.mesh.normals[:, 1:2])
    tints = mix(_STONE, TURF, level)
    return part.replace(mesh=part.mesh.replace(tints=tints))
