"""LODs and an impostor for a model that came without any."""

from collections.abc import Sequence

import numpy as np

from assetgen.asset import Asset, Part
from assetgen.bakes.impostor import impostor
from assetgen.meshes.simplify import simplified

# For each LOD: the cells across the model, which are two or three pixels where it starts, and the
# share of leaves that stay.
_LEVELS = ((64, 0.5), (28, 0.2))
# A level must have less than this share of the last one's triangles.
_WORTHWHILE = 0.75
_FEWEST_FOR_AN_IMPOSTOR = 100
_IMPOSTOR_SIZE = 512


def with_lods(asset: Asset) -> Asset:
    """Simpler meshes, and then an impostor if it sways and stands tall enough."""
    if asset.lods:
        return asset
    extent = np.ptp(np.concatenate([part.mesh.positions + part.at for part in asset.parts]), axis=0)
    span, levels = float(extent.max()), [list(asset.parts)]
    for cells, share in _LEVELS:
        level = [
            part.replace(mesh=mesh)
            for part in asset.parts
            if (mesh := simplified(part.mesh, span / cells, _leaf(part, span), share))
        ]
        if 0 < _triangles(level) < _WORTHWHILE * _triangles(levels[-1]):
            levels.append(level)
    upright = asset.gives_way and extent[1] > 0.4 * span
    if upright and _triangles(levels[-1]) > _FEWEST_FOR_AN_IMPOSTOR:
        # LODs start at fixed distances, and the impostor's must be the furthest.
        levels += levels[-1:] * (len(_LEVELS) + 1 - len(levels))
        levels.append([impostor(asset.parts, size=_IMPOSTOR_SIZE)])
    return asset.replace(lods=levels[1:])


def _leaf(part: Part, span: float) -> float:
    """The size under which a loose piece may be left out. Wood and stone lose none."""
    if not part.material.wind:
        return 0
    return span / (3 if part.material.shader.cut_out else 10)


def _triangles(parts: Sequence[Part]) -> int:
    return sum(len(part.mesh.triangles) for part in parts)
