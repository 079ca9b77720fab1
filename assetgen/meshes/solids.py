"""Block-out pieces in exact metres. Each has its origin at a corner, so that it snaps to a grid."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices
from assetgen.meshes.box_uvs import box_uvs
from assetgen.meshes.edit import merge
from assetgen.meshes.grid import grid_triangles, repeat_triangles


def box(width: float, height: float, depth: float) -> Mesh:
    """From the origin to (width, height, depth)."""
    return stairs(width, height, depth, steps=1)


def slab(width: float, thickness: float, depth: float) -> Mesh:
    """A box whose top is at the origin's height, for a floor."""
    mesh = box(width, thickness, depth)
    return box_uvs(
        replace(mesh, positions=mesh.positions - np.array([0, thickness, 0], np.float32))
    )


def ramp(width: float, height: float, depth: float) -> Mesh:
    """Rises from the ground at Z = depth to its full height at Z = 0."""
    _require_positive(width=width, height=height, depth=depth)
    outline = np.array([[0, 0], [depth, 0], [0, height]])
    return _prism(outline, _fan(3), width)


def stairs(width: float, height: float, depth: float, steps: int) -> Mesh:
    """Solid steps that climb as `ramp` does."""
    _require_positive(width=width, height=height, depth=depth, steps=steps)
    require_vertices(20 * steps)
    z, y = np.linspace(depth, 0, steps + 1), np.linspace(0, height, steps + 1)
    profile = np.stack([z.repeat(2)[:-1], y.repeat(2)[1:]], axis=1)
    outline = np.concatenate([[[0, 0]], profile])
    # Each side is a fan up to the steps' inner corners, and one tooth a step.
    cap = 2 * np.arange(steps)[:, None, None] * [[0, 1, 1], [1, 1, 1]] + [[0, 1, 3], [1, 2, 3]]
    return _prism(outline, cap.reshape(-1, 3), width)


def cylinder(diameter: float, height: float, sides: int = 32) -> Mesh:
    """Standing on the origin, which is the middle of its base."""
    _require_positive(diameter=diameter, height=height)
    if sides < 3:
        raise AssetgenError(f"A cylinder needs at least 3 sides, not {sides}.")
    require_vertices(4 * sides)
    turn = np.arange(sides + 1) % sides * 2 * np.pi / sides
    outward = np.stack([np.sin(turn), 0 * turn, np.cos(turn)], axis=1).round(12)
    base = outward * diameter / 2
    top = base + np.array([0, height, 0])
    tube = Mesh(np.vstack([base, top]), grid_triangles(1, sides), np.tile(outward, (2, 1)))
    return box_uvs(merge(tube, Mesh(top[:-1], _fan(sides)), Mesh(base[:-1], _fan(sides)[:, ::-1])))


def _fan(corners: int) -> Array:
    second = np.arange(1, corners - 1)
    return np.stack([0 * second, second, second + 1], axis=1)


def _prism(outline: Array, cap: Array, width: float) -> Mesh:
    """(z, y) corners, anticlockwise from -X, drawn out along X."""

    def placed(points: Array, x: ArrayLike) -> Array:
        return np.stack(np.broadcast_arrays(x, points[..., 1], points[..., 0]), axis=-1)

    following = np.roll(outline, -1, axis=0)
    ends = np.stack([outline, outline, following, following], axis=1)
    quads = repeat_triangles(grid_triangles(1, 1), 4, len(outline))
    rim = Mesh(placed(ends, [0, width, 0, width]).reshape(-1, 3), quads)
    left, right = Mesh(placed(outline, 0), cap), Mesh(placed(outline, width), cap[:, ::-1])
    return box_uvs(merge(rim, left, right))


def _require_positive(**sizes: float) -> None:
    for name, size in sizes.items():
        if not size > 0:
            raise AssetgenError(f"{name} must be above 0, not {size}.")
