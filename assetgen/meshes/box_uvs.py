"""UVs in metres, projected onto each triangle along its nearest axis."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh

# The axes that U and V measure on faces nearest Y, X and Z, and their signs.
_AXES = np.array([[0, 2], [2, 1], [0, 1]])
_SIGNS = np.array([[1, 1], [-1, -1], [1, -1]])
# The right and the top of the images that triplanar mapping projects along X, Y and Z.
TRIPLANAR_AXES = np.array(
    [[[0, 0, -1], [0, 1, 0]], [[1, 0, 0], [0, 0, -1]], [[1, 0, 0], [0, 1, 0]]], np.float32
)


def box_uvs(mesh: Mesh, *, shift: ArrayLike = 0.0, scale: ArrayLike = 1.0) -> Mesh:
    """Projects `(position + shift) * scale`. A vertex that two planes share is split."""
    facing = np.abs(mesh.normals[mesh.triangles].sum(axis=1))
    # Ties break as in grid_plane.
    plane = (facing[:, [1, 0, 2]] * (1.002, 1.001, 1)).argmax(axis=1)
    keys, triangles = np.unique(3 * mesh.triangles + plane[:, None], return_inverse=True)
    vertex, plane = np.divmod(keys, 3)
    points = (mesh.positions[vertex] + np.asarray(shift)) * np.asarray(scale)
    uvs = np.take_along_axis(points, _AXES[plane], axis=1) * _SIGNS[plane]
    return mesh.with_vertices(vertex, triangles.reshape(-1, 3)).replace(uvs=uvs)
