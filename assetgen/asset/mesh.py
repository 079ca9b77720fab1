"""Triangles, their named attributes, and the wind's attributes as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from types import EllipsisType
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset.attributes import (
    Layout,
    checked,
    completed,
    from_channels,
    to_channels,
)
from assetgen.core.arrays import Array, bands, cross, interleaved, unit
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import require_vertices

PACKED_SWAY: Layout = {"weight": (0,), "stem": (2, 4, 3), "hanging": (5,), "curl": (6, 7)}
PACKED_LAYERS: Layout = {**PACKED_SWAY, "limb": (8, 10, 9), "rise": (11,)}
"""The columns of `Sway.packed`, which are also the channels of format 1."""


@dataclass(frozen=True, eq=False)
class Sway(Replaceable):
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
        """(n, 8), or (n, 12) with layers: all of it in one table, which `unpacked` reads."""
        layout = PACKED_LAYERS if self.layered else PACKED_SWAY
        return to_channels(vars(self), len(self.weight), layout)

    @classmethod
    def unpacked(cls, sets: Array) -> Self:
        return cls(**from_channels(sets, PACKED_LAYERS if sets.shape[1] > 8 else PACKED_SWAY))


def sway_attributes(sway: Sway | None) -> dict[str, Array | None]:
    """Each of the wind's attributes, with None for those that it lacks."""
    return {field.name: getattr(sway, field.name, None) for field in fields(Sway)}


@dataclass(eq=False, init=False)
class Mesh(Replaceable):
    """Metres, +Y up, counter-clockwise fronts, and UV (0, 0) at the image's top left."""

    positions: Array
    triangles: Array
    normals: Array
    uvs: Array
    attributes: dict[str, Array]
    """A row for each vertex, by name, such as `flow`. `sway` and `tints` are views of these."""

    def __init__(
        self,
        positions: ArrayLike,
        triangles: ArrayLike,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        sway: Sway | EllipsisType | None = ...,
        tints: ArrayLike | EllipsisType | None = ...,
        attributes: Mapping[str, ArrayLike | None] | None = None,
    ) -> None:
        """Without `normals` the mesh is smooth-shaded; without `uvs` they are all zero.

        `sway` and `tints`, if given, take the place of those in `attributes`.
        """
        self.positions = _table("positions", positions, 3)
        count = len(self.positions)
        require_vertices(count)
        self.triangles = _triangles(triangles, count)
        normals = smooth_normals(self) if normals is None else normals
        self.normals = _table("normals", normals, 3, count)
        self.uvs = _table("uvs", np.zeros((count, 2)) if uvs is None else uvs, 2, count)
        given = dict(attributes or {})
        if not isinstance(sway, EllipsisType):
            if sway is not None and len(sway.weight) != count:
                raise AssetgenError(f"sway has {len(sway.weight)} rows for {count} vertices.")
            given |= sway_attributes(sway)
        if not isinstance(tints, EllipsisType):
            given["tint"] = None if tints is None else _table("tints", tints, 3, count)
        self.attributes = checked(given, count)

    @property
    def sway(self) -> Sway | None:
        """The wind's attributes, if it has weights and stems."""
        if not sways(self):
            return None
        names = PACKED_LAYERS if self.layered else PACKED_SWAY
        return Sway(**completed(self.attributes, names, len(self.positions)))

    @sway.setter
    def sway(self, sway: Sway | None) -> None:
        self.attributes = self.replace(sway=sway).attributes

    @property
    def tints(self) -> Array | None:
        """(n, 3) factors on linear RGB, such as baked occlusion."""
        return self.attributes.get("tint")

    @tints.setter
    def tints(self, tints: ArrayLike | None) -> None:
        self.attributes = self.replace(tints=tints).attributes

    @property
    def layered(self) -> bool:
        """Whether it sways as a trunk, limbs and leaves."""
        return "limb" in self.attributes

    def replace(self, /, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        kept = {name: getattr(self, name) for name in _FIELDS}
        names = [*kept, "sway", "tints"]
        for name in sorted(changes.keys() - names):
            raise unknown("Mesh field", name, names)
        return type(self)(**kept | changes)

    def with_attributes(self, **attributes: ArrayLike | None) -> Self:
        """A copy with these attributes as well as its others. None removes one."""
        return self.replace(attributes={**self.attributes, **attributes})

    def with_vertices(self, rows: Array | slice, triangles: ArrayLike) -> "Mesh":
        """A mesh of the chosen vertices, which may repeat, with all their attributes."""
        chosen = {name: values[rows] for name, values in self.attributes.items()}
        positions, normals, uvs = self.positions[rows], self.normals[rows], self.uvs[rows]
        return Mesh(positions, triangles, normals, uvs, attributes=chosen)

    def channels(self) -> Array:
        """(n, 2 * sets): the UV sets that carry its attributes in a GLB, side by side."""
        return to_channels(self.attributes, len(self.positions))

    def face_vectors(self) -> Array:
        """Each triangle's normal, as long as twice its area."""
        vectors = np.empty((len(self.triangles), 3))
        for some in bands(len(vectors), 12):
            vectors[some] = cross(*self._sides(some))
        return vectors

    def areas(self) -> Array:
        return np.linalg.norm(self.face_vectors(), axis=1) / 2

    def slivers(self) -> Array:
        """Whether each triangle's corners lie on one line, as far as float32 can tell."""
        one, two = self._sides()
        first, second, across = (np.einsum("ij,ij->i", v, v) for v in (one, two, cross(one, two)))
        return np.sqrt(across) <= 1e-7 * (first + second)

    def _sides(self, some: slice = slice(None)) -> tuple[Array, Array]:
        """From each triangle's first corner to its others."""
        a, b, c = (self.positions.take(corner, axis=0) for corner in self.triangles[some].T)
        return np.subtract(b, a, dtype=np.float64), np.subtract(c, a, dtype=np.float64)


_FIELDS = [field.name for field in fields(Mesh)]


def sways(mesh: Mesh) -> bool:
    """Whether it has a `sway`, without making one."""
    return "weight" in mesh.attributes and "stem" in mesh.attributes


def smooth_normals(mesh: Mesh) -> Array:
    """Those that its triangles give it, whatever normals it has."""
    corners, count = mesh.triangles.ravel(), len(mesh.positions)
    sums = [np.bincount(corners, axis.repeat(3), count) for axis in mesh.face_vectors().T]
    normals = unit(interleaved(np.array(sums)))
    normals[:, 1] += ~normals.any(axis=1)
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
