"""Solid flower heads, 1 in size. Their V runs through three bands: eye, deep petal, pale petal."""

import numpy as np

from assetgen.asset import Mesh
from assetgen.meshes.edit import merge
from assetgen.meshes.lathe import lathe

_EYE, _DEEP, _PALE = 1 / 6, 3 / 6, 5 / 6


def solid_bloom(petals: int, cup: float) -> Mesh:
    """A cup of petals round a raised eye. With no petals it is a plain cone, for the distance."""
    if not petals:
        return _in_band(lathe([(1.05, cup, 0), (0, 0, 0)], 4), _PALE)
    outline = (0.55, 1.15) if petals > 7 else (0.62, 1, 1)
    corolla = lathe(
        [(1, cup, 0), (0, 0, 0)],
        petals * len(outline),
        stretch=np.tile(outline, petals),
        lift=np.outer((1, 0), cup * (np.tile(outline, petals) - 1)),
    )
    eye = lathe([(0.3, 0.32 * cup, 0), (0, 0.32 * cup + 0.2, 0)], 5)
    return merge(_in_band(corolla, _PALE), _in_band(eye, _EYE))


def solid_spike(sides: int, tiers: int) -> Mesh:
    """Whorls that narrow towards a pale tip."""
    if sides <= 4 or tiers < 2:
        return _in_band(lathe([(0, 0, 0), (0.18, 0.2, 0), (0, 1, 0)], 3), _PALE)
    tiers = tiers if sides > 6 else 2
    whorls = []
    for tier in range(tiers):
        foot, wide = tier / (tiers + 0.5), 0.17 * (1 - 0.55 * tier / tiers)
        rows = [(0, foot - 0.03, 0), (wide, foot + 0.07, 0), (0, foot + 1.5 / (tiers + 0.5), 0)]
        whorls.append(_in_band(lathe(rows, 5), _PALE if 2 * tier >= tiers else _DEEP))
    return merge(*whorls)


def _in_band(mesh: Mesh, v: float) -> Mesh:
    return mesh.replace(uvs=np.broadcast_to((0.5, v), mesh.uvs.shape))
