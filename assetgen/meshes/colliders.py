"""Shapes for physics."""

import numpy as np

from assetgen.asset import Mesh, Part
from assetgen.core.arrays import Array
from assetgen.meshes.edit import merge

_MOST_CORNERS = 32


def collider_of(*parts: Part) -> Mesh:
    """One collider with exactly the shape of the parts, each where it stands."""
    return merge(*(Mesh(p.mesh.positions + p.at, p.mesh.triangles, p.mesh.normals) for p in parts))


def hull(points: Array) -> Mesh:
    """A simple convex hull, grown by adding whichever point lies furthest outside it."""
    from scipy.spatial import ConvexHull

    points = np.unique(points, axis=0).astype(np.float64)
    directions = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])
    chosen = list(dict.fromkeys((points @ directions.T).argmax(axis=0)))
    chosen.append(np.linalg.norm(points[:, None] - points[chosen], axis=2).min(axis=1).argmax())
    columns, close = np.vstack([points.T, np.ones(len(points))]), 0.004 * np.ptp(points)
    while True:
        hull = ConvexHull(points[chosen])
        outside = (hull.equations @ columns).max(axis=0)
        if len(chosen) == _MOST_CORNERS or outside.max() < close:
            break
        chosen.append(outside.argmax())
    used, triangles = np.unique(hull.simplices, return_inverse=True)
    corners, triangles = hull.points[used], triangles.reshape(-1, 3)
    inward = (Mesh(corners, triangles).face_vectors() * hull.equations[:, :3]).sum(axis=1) < 0
    triangles[inward] = triangles[inward, ::-1]
    return Mesh(corners, triangles)
