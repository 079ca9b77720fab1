"""A plant's LODs under a triangle budget."""

from collections.abc import Iterable, Sequence

from assetgen.asset import Mesh
from assetgen.core.errors import AssetgenError

_LEVELS = 3
# A LOD that saves less than this is not worth its memory.
_SAVING = 0.25


def within(triangles: int, ladder: Iterable[Sequence[Mesh]], what: str) -> list[Sequence[Mesh]]:
    """Picks the first of ever coarser versions that fits in `triangles`, and up to two LODs."""
    levels: list[Sequence[Mesh]] = []
    allowed, count = float(triangles), 0
    for meshes in ladder:
        count = sum(len(mesh.triangles) for mesh in meshes)
        if count <= allowed:
            levels.append(meshes)
            allowed = count * (1 - _SAVING)
    if not levels:
        raise AssetgenError(
            f"{what} need at least {count} triangles, not {triangles}. "
            "Raise triangles, or ask for fewer."
        )
    return levels if len(levels) <= _LEVELS else [levels[0], levels[len(levels) // 2], levels[-1]]
