"""A heightfield in tiles with LODs. Every LOD keeps its whole rim, so no two can part."""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Material, Part
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.meshes.heightfield import heightfield

COARSEST_STRIDE = 8


def ground_tiles(
    heights: ArrayLike, width: float, depth: float, material: Material, quads: int = 64
) -> list[list[Part]]:
    """The parts of four LODs, named `ground_ROW_COLUMN`, in tiles of `quads` along each side.

    Normals and UVs are those of the whole heightfield.
    """
    whole = heightfield(heights, width, depth)
    rows, columns = np.shape(heights)
    if quads < 1:
        raise AssetgenError(f"A tile needs 1 quad or more along each side, not {quads}.")
    numbers = np.arange(rows * columns).reshape(rows, columns)
    levels = []
    for stride in (1, 2, 4, COARSEST_STRIDE):
        parts = []
        for row, top in enumerate(range(0, rows - 1, quads)):
            for column, left in enumerate(range(0, columns - 1, quads)):
                tile = numbers[top : top + quads + 1, left : left + quads + 1]
                kept, triangles = _triangulated(len(tile) - 1, tile.shape[1] - 1, stride)
                mesh = whole.with_vertices(tile.ravel()[kept], triangles)
                parts.append(Part(mesh, material, f"ground_{row}_{column}"))
        levels.append(parts)
    return levels


@cache
def _triangulated(rows: int, columns: int, stride: int) -> tuple[Array, Array]:
    """The vertices that a LOD keeps, and its triangles. A cell on the rim is a fan."""
    stride = stride if min(rows, columns) > 1 else 1
    downs, acrosses = (np.r_[: max(n - stride + 1, 1) : stride, n] for n in (rows, columns))
    numbers = np.arange((rows + 1) * (columns + 1)).reshape(rows + 1, -1)
    coarse = numbers[np.ix_(downs, acrosses)]
    coarse = coarse[1:-1, 1:-1] if stride > 1 else coarse
    a, b, c, d = coarse[:-1, :-1], coarse[1:, :-1], coarse[1:, 1:], coarse[:-1, 1:]
    triangles = [np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)]
    for top, bottom in pairwise(downs if stride > 1 else ()):
        for left, right in pairwise(acrosses):
            on_rim = left == 0, bottom == rows, right == columns, top == 0
            if any(on_rim):
                cell = numbers[top : bottom + 1, left : right + 1]
                sides = cell[:-1, 0], cell[-1, :-1], cell[:0:-1, -1], cell[0, :0:-1]
                ring = np.concatenate(
                    [s if r else s[:1] for s, r in zip(sides, on_rim, strict=True)]
                )
                middle = np.full(len(ring), cell[len(cell) // 2, cell.shape[1] // 2])
                triangles.append(np.c_[middle, ring, np.roll(ring, -1)])
    kept, corners = np.unique(np.concatenate(triangles), return_inverse=True)
    return kept, corners.reshape(-1, 3)
