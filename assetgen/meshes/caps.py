"""A rounded slab that lies on the upward faces of a mesh."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, is_among, smoothstep, unit

Thinner: TypeAlias = Callable[[Array, Array, Array], tuple[Array, Array, Array]]
"""Takes points, triangles and each point's share of the thickness, and gives new ones."""

# Each ring of the rim from the surface up: its shift outward, and its height, in thicknesses.
_RIM = ((0.0, 0.0), (0.22, 0.3), (0.16, 0.72), (-0.25, 1.0))


def cap(mesh: Mesh, thickness: float, steepest: float, thin: Thinner | None = None) -> Mesh | None:
    """It thins to nothing on slopes whose normal's Y is `steepest`, and is rounded at open edges.

    U is each vertex's share of the thickness, and V is `thickness`. None if nothing faces up.
    """
    shares = smoothstep(steepest, steepest + 0.25, mesh.normals[:, 1])[mesh.triangles]
    level = unit(mesh.face_vectors())[:, 1] > 0.6 * steepest
    if not (chosen := level & shares.any(axis=1)).any():
        return None
    corners = mesh.positions[mesh.triangles[chosen]].reshape(-1, 3).astype(float)
    cells = np.rint(corners / (0.01 * thickness))
    _, first, welded = np.unique(cells, axis=0, return_index=True, return_inverse=True)
    points, triangles = corners[first], welded.reshape(-1, 3)
    share = np.bincount(triangles.ravel(), shares[chosen].ravel()) / np.bincount(triangles.ravel())
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    if not len(triangles):
        return None
    edges = _open_edges(triangles, len(points))
    share *= _room(points, triangles, edges, thickness)
    if thin:
        points, triangles, share = thin(points, triangles, share)
        edges = _open_edges(triangles, len(points))

    outward = np.zeros_like(points)
    sides = unit(np.cross(points[edges[:, 1]] - points[edges[:, 0]], (0, 1, 0)))
    np.add.at(outward, edges.ravel(), sides.repeat(2, axis=0))
    outward = unit(outward)
    # No further in than its triangles reach, or they would turn over.
    spans = np.linalg.norm(points[triangles] - points[np.roll(triangles, 1, axis=1)], axis=2)
    shortest = np.full(len(points), np.inf)
    np.minimum.at(shortest, triangles, spans.min(axis=1, keepdims=True))
    outward *= np.minimum(share * thickness, shortest)[:, None]

    rings = [points + outward * out + np.outer(share * up, (0, thickness, 0)) for out, up in _RIM]
    count = len(points)
    faces = [triangles + (len(_RIM) - 1) * count]
    for ring in range(len(_RIM) - 1):
        start, end = (edges + ring * count).T
        faces += [np.stack([start, end, end + count], 1)]
        faces += [np.stack([start, end + count, start + count], 1)]
    heights = np.concatenate([share * up for _, up in _RIM])
    uvs = np.stack([heights, np.full_like(heights, thickness)], axis=1)
    whole = Mesh(np.concatenate(rings), np.concatenate(faces), uvs=uvs)
    thick = heights[whole.triangles].max(axis=1) > 0.05
    if not len(kept := whole.triangles[thick & ~whole.slivers()]):
        return None
    used, kept = np.unique(kept, return_inverse=True)
    return whole.with_vertices(used, kept.reshape(-1, 3))


def _open_edges(triangles: Array, count: int) -> Array:
    """(n, 2) the edges that only one triangle has, in its winding."""
    edges = np.stack([triangles, np.roll(triangles, -1, axis=1)], axis=2).reshape(-1, 2)
    return edges[~is_among(edges @ (count, 1), np.sort(edges @ (1, count)))]


def _room(points: Array, triangles: Array, edges: Array, thickness: float) -> Array:
    """The share of the thickness that each vertex's island can hold: a rail less than a roof."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    graph = coo_array((np.ones(triangles.size), links), shape=(len(points),) * 2)
    count, island = connected_components(graph, directed=False)
    areas = np.bincount(island[triangles[:, 0]], Mesh(points, triangles).areas(), count)
    lengths = np.linalg.norm(points[edges[:, 1]] - points[edges[:, 0]], axis=1)
    widths = 2 * areas / np.maximum(np.bincount(island[edges[:, 0]], lengths, count), 1e-9)
    return np.minimum(0.8 * widths / thickness, 1)[island]
