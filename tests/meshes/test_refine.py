import numpy as np

from assetgen import Mesh
from assetgen.meshes.grid import grid_triangles
from assetgen.meshes.refine import refined


def test_refining_a_spot_keeps_the_area_and_opens_no_crack():
    z, x = np.indices((5, 5), float).reshape(2, -1)

    def wanted(points, triangles):
        return np.linalg.norm(points[triangles] - (1.1, 0, 2.2), axis=2).min(axis=1) < 0.7

    points, triangles = refined(np.c_[x, 0 * x, z], grid_triangles(4, 4), wanted, 0.2)
    assert len(triangles) > 200 and np.isclose(Mesh(points, triangles).areas().sum(), 16)
    edges = np.sort(np.dstack([triangles, np.roll(triangles, 1, axis=1)]).reshape(-1, 2))
    edges, owners = np.unique(edges, axis=0, return_counts=True)
    rim = np.subtract(*points[edges[owners == 1].T])
    assert np.isclose(np.linalg.norm(rim, axis=1).sum(), 16)
