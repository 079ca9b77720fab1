"""A look for terrain whose vertex colours are masks for a game's own shader."""

import numpy as np

from assetgen.asset import Part
from assetgen.core import colours
from assetgen.core.arrays import mix, smoothstep

_TURF, _STONE = "#5d8a38", "#8f877b"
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


def as_shown(part: Part) -> Part:
    """The part without its masks. If it then has no colour, it gets turf and stone by slope."""
    if not holds_masks(part):
        return part
    if part.material.texture is not None:
        return part.replace(mesh=part.mesh.replace(tints=None))
    level = smoothstep(0.55, 0.8, part.mesh.normals[:, 1:2])
    tints = mix(colours.linear(_STONE)[:3], colours.linear(_TURF)[:3], level)
    return part.replace(mesh=part.mesh.replace(tints=tints))
