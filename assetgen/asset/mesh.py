"""Triangles, and what the wind needs to know about each vertex."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array, unit
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices


@dataclass(frozen=True, eq=False)
class Sway:
    """Per-vertex wind data.

    A layered plant also has `limb` and `rise`, and then position = the limb's base + limb + stem.
    On the trunk, limb and stem are 0. On branches, stem is 0, and twigs share the base of the
    branch that leaves the trunk. Leaves and vines copy the limb and rise of where they hang on.
    """

    weight: Array
    """(n,) 0 at the anchor, about 0.9 at a free tip. With layers, 0 at the trunk's base."""
    stem: Array
    """(n, 3) from the vertex's anchor to the vertex."""
    curl: Array
    """(n, 2) the XZ bend that the strand has at rest, in the wind's quarter turns."""
    hanging: Array
    """(n,) 1 where the strand hangs from its anchor, 0 where it stands."""
    limb: Array | None = None
    """(n, 3) from the base of the branch that carries the vertex to the vertex's anchor."""
    rise: Array | None = None
    """(n,) how far that base is above the foot of the trunk."""

    UV_SETS = 4
    LAYERED_UV_SETS = 6

    def __post_init__(self) -> None:
        rows = np.size(self.weight)
        shapes = {"weight": (rows,), "stem": (rows, 3), "curl": (rows, 2), "hanging": (rows,)}
        if self.limb is not None or self.rise is not None:
            shapes |= {"limb": (rows, 3), "rise": (rows,)}
        for name, shape in shapes.items():
            values = np.asarray(getattr(self, name))
            if values.shape != shape:
                raise AssetgenError(f"sway's {name} must have shape {shape}, not {values.shape}.")
            object.__setattr__(self, name, values)

    @property
    def layered(self) -> bool:
        return self.limb is not None

    def packed(self) -> Array:
        """(n, 8), or (n, 12) with layers: the UV sets that carry it in a GLB, side by side."""
        x, y, z = self.stem.T
        weight = self.weight.astype(np.float32)
        columns = [weight, 1 - weight, x, z, y, self.hanging, *self.curl.T]
        if self.limb is not None and self.rise is not None:
            x, y, z = self.limb.T
            columns += [x, z, y, self.rise]
        return np.stack(columns, axis=1, dtype=np.float32)

    @classmethod
    def unpacked(cls, sets: Array) -> Self:
        layers = (sets[:, [8, 10, 9]], sets[:, 11]) if sets.shape[1] > 2 * cls.UV_SETS else ()
        return cls(sets[:, 0], sets[:, [2, 4, 3]], sets[:, 6:8], sets[:, 5], *layers)


@dataclass(eq=False, init=False)
class Mesh:
    """Metres, +Y up, counter-clockwise fronts, and UV (0, 0) at the image's top left."""

    positions: Array
    triangles: Array
    normals: Array
    uvs: Array
    sway: Sway | None
    tints: Array | None
    """(n, 3) factors on linear RGB, such as baked occlusion."""

    def __init__(
        self,
        positions: ArrayLike,
        triangles: ArrayLike,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        sway: Sway | None = None,
        tints: ArrayLike | None = None,
    ) -> None:
        """Without `normals` the mesh is smooth-shaded; without `uvs` they are all zero."""
        self.positions = _table("positions", positions, 3)
        count = len(self.positions)
        require_vertices(count)
        self.triangles = _triangles(triangles, count)
        normals = self._smooth_normals() if normals is None else normals
        self.normals = _table("normals", normals, 3, count)
        self.uvs = _table("uvs", np.zeros((count, 2)) if uvs is None else uvs, 2, count)
        if sway is not None and len(sway.weight) != count:
            raise AssetgenError(f"sway has {len(sway.weight)} rows for {count} vertices.")
        self.sway = sway
        self.tints = None if tints is None else _table("tints", tints, 3, count)

    def face_vectors(self) -> Array:
        """Each triangle's normal, as long as twice its area."""
        a, b, c = (self.positions[corner].astype(np.float64) for corner in self.triangles.T)
        return np.cross(b - a, c - a)

    def areas(self) -> Array:
        return np.linalg.norm(self.face_vectors(), axis=1) / 2

    def slivers(self) -> Array:
        """Whether each triangle's corners lie on one line, as far as float32 can tell."""
        a, b, c = (self.positions[corner].astype(np.float64) for corner in self.triangles.T)
        span = np.square(b - a).sum(axis=1) + np.square(c - a).sum(axis=1)
        return np.linalg.norm(self.face_vectors(), axis=1) <= 1e-7 * span

    def _smooth_normals(self) -> Array:
        corners, count = self.triangles.ravel(), len(self.positions)
        sums = [np.bincount(corners, axis.repeat(3), count) for axis in self.face_vectors().T]
        normals = unit(np.stack(sums, axis=1))
        normals[~normals.any(axis=1)] = (0, 1, 0)
        return normals


def _table(name: str, values: ArrayLike, columns: int, rows: int | None = None) -> Array:
    table = np.ascontiguousarray(values, np.float32)
    if table.ndim != 2 or table.shape != (rows or len(table), columns) or not len(table):
        raise AssetgenError(
            f"{name} must have shape ({rows or 'n'}, {columns}), not {table.shape}."
        )
    return table


def _triangles(values: ArrayLike, vertices: int) -> Array:
    table = np.asarray(values)
    if table.ndim != 2 or table.shape[1] != 3 or table.dtype.kind not in "iu" or not len(table):
        raise AssetgenError(
            f"triangles must be integers of shape (n, 3), not {table.dtype} {table.shape}."
        )
    if table.min() < 0 or table.max() >= vertices:
        raise AssetgenError(f"triangles must index vertices 0 to {vertices - 1}.")
    return np.ascontiguousarray(table, np.uint32)
