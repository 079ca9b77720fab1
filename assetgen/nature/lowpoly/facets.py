"""Meshes with a normal and a colour for each face."""

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.core.arrays import Array, unit
from assetgen.core.colours import linear

COVERS = {"moss": "#6f9c3c", "snow": "#f2f6fc", "sand": "#dcc28c"}


def flat_shaded(mesh: Mesh) -> Mesh:
    """The mesh with three vertices for each triangle, which have its normal."""
    apart = mesh.with_vertices(
        mesh.triangles.ravel(), np.arange(mesh.triangles.size).reshape(-1, 3)
    )
    return apart.replace(normals=unit(mesh.face_vectors()).repeat(3, axis=0))


def faceted(
    rng: Random,
    mesh: Mesh,
    colour: str | Array,
    cover: str | Array = "none",
    level: float = 0.8,
    tint: str = "#ffffff",
) -> Mesh:
    """The mesh flat-shaded, with a hex or linear colour times `tint` as its tints, a little uneven.

    Faces whose normal's Y is above about `level` take the `cover`: moss, snow, sand or a colour.
    """
    flat = flat_shaded(mesh)
    # Chance goes by a face's direction, so that the triangles of one plane stay one face.
    tone, edge = np.sin(flat.normals @ rng.stream("facets").normal(0, 5, (3, 2))).T
    own = np.ones_like(flat.normals) if flat.tints is None else flat.tints
    tints = own * _linear(colour) * _linear(tint)
    if not (isinstance(cover, str) and cover == "none"):
        tints[flat.normals[:, 1] + 0.1 * edge > level] = _linear(cover)
    return flat.replace(tints=tints * (0.93 + 0.07 * tone[:, None]))


def _linear(colour: str | Array) -> Array:
    return linear(COVERS.get(colour, colour))[:3] if isinstance(colour, str) else colour
