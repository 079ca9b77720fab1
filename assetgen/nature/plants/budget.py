"""A plant's LODs under a triangle budget."""

from collections.abc import Iterable, Sequence

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError

LOD_SHARES = (0.4, 0.15)
# A LOD that saves less than this is not worth its memory.
_SAVING = 0.25


def within(triangles: int, ladder: Iterable[Sequence[Mesh]], what: str) -> list[Sequence[Mesh]]:
    """Picks the first of ever coarser versions that fits in `triangles`, and up to two LODs.

    They are the first with at most 40% and 15% of its triangles, or else the ladder's last.
    """
    levels: list[Sequence[Mesh]] = []
    meshes: Sequence[Mesh] = ()
    allowed = float(triangles)
    for meshes in ladder:
        if _count(meshes) <= allowed:
            levels.append(meshes)
            if len(levels) > len(LOD_SHARES):
                return levels
            allowed = _count(levels[0]) * LOD_SHARES[len(levels) - 1]
            allowed = min(allowed, _count(meshes) * (1 - _SAVING))
    if not levels:
        raise AssetgenError(
            f"{what} need at least {_count(meshes)} triangles, not {triangles}. "
            "Raise triangles, or ask for fewer."
        )
    return [*levels, meshes] if _count(meshes) <= _count(levels[-1]) * (1 - _SAVING) else levels


def thinned(count: int, share: float) -> tuple[Array, float]:
    """Which of `count` things a LOD keeps, evenly, and the factor on their area that makes up."""
    kept = max(round(count * share), 1)
    return ((np.arange(kept) + 0.5) * count / kept).astype(int), count / kept


def _count(meshes: Sequence[Mesh]) -> int:
    return sum(len(mesh.triangles) for mesh in meshes)
