"""The frame in which a normal map is read."""

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, cross, unit


def tangents(mesh: Mesh, uvs: Array) -> Array:
    """(n, 4) as in glTF: XYZ points along +U, and `cross(normal, XYZ) * W` up the image."""
    first, second = (mesh.triangles[:, corner] for corner in (1, 2))
    start = mesh.triangles[:, 0]
    edge_a, edge_b = (
        mesh.positions.take(end, 0) - mesh.positions.take(start, 0) for end in (first, second)
    )
    (u_a, v_a), (u_b, v_b) = (
        (uvs.take(end, 0) - uvs.take(start, 0)).T[..., None] for end in (first, second)
    )
    winding = np.sign(u_a * v_b - u_b * v_a)
    corners, count = mesh.triangles.ravel(), len(mesh.positions)

    def shared(per_triangle: Array) -> Array:
        axes = unit(per_triangle.astype(np.float64) * winding).T
        return np.stack([np.bincount(corners, axis.repeat(3), count) for axis in axes], axis=1)

    right, up = shared(edge_a * v_b - edge_b * v_a), shared(edge_a * u_b - edge_b * u_a)
    normals = mesh.normals
    right = cross(cross(normals, right), normals)
    # Where the UVs give no direction, any along the surface will do.
    lost = np.linalg.norm(right, axis=1) < 1e-6
    right[lost] = cross(normals[lost], np.eye(3)[np.abs(normals[lost]).argmin(axis=1)])
    mirrored = np.einsum("ij,ij->i", cross(normals, right), up) < 0
    return np.column_stack([unit(right), np.where(mirrored, -1, 1)]).astype(np.float32)
