"""A rounded slab that lies on the upward faces of a mesh."""

from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array, extremes, is_among, length, smoothstep, unit
from assetgen.meshes.refine import used_vertices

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
    used, triangles = used_vertices(mesh.triangles[chosen], len(mesh.positions))
    corners = mesh.positions[used].astype(float)
    cells = np.rint(corners / (0.01 * thickness))
    _, first, welded = np.unique(cells, axis=0, return_index=True, return_inverse=True)
    points, triangles = corners[first], welded.ravel()[triangles]
    share = np.bincount(triangles.ravel(), shares[chosen].ravel()) / np.bincount(triangles.ravel())
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    if not len(triangles):
        return None
    edges = _open_edges(triangles)
    share *= _room(points, triangles, edges, thickness)
    if thin:
        points, triangles, share = thin(points, triangles, share)
        edges = _open_edges(triangles)

    rim, edges = used_vertices(edges, len(points))
    outward = np.zeros((len(rim), 3))
    sides = unit(np.cross(points[rim[edges[:, 1]]] - points[rim[edges[:, 0]]], (0, 1, 0)))
    np.add.at(outward, edges.ravel(), sides.repeat(2, axis=0))
    # No further in than its triangles reach, or they would turn over.
    on_rim, shortest = np.zeros(len(points), bool), np.full(len(points), np.inf)
    on_rim[rim] = True
    outer = triangles[extremes(on_rim.take(triangles))[1]]
    spans = extremes(length(points[outer] - points[np.roll(outer, 1, axis=1)]))[0]
    np.minimum.at(shortest, outer.ravel(), spans.repeat(3))
    outward = unit(outward) * np.minimum(share[rim] * thickness, shortest[rim])[:, None]

    # The top has every point, and the rings under it only those of the rim.
    count, top = len(rim), points + np.outer(share, (0, thickness, 0))
    top[rim] += outward * _RIM[-1][0]
    lower = [(points[rim] + outward * out, share[rim] * up) for out, up in _RIM[:-1]]
    places = [*(at + np.outer(up, (0, thickness, 0)) for at, up in lower), top]
    rings = [*(edges + ring * count for ring in range(len(lower))), rim[edges] + len(lower) * count]
    faces = [triangles + len(lower) * count]
    for (start, end), (over_start, over_end) in pairwise(ring.T for ring in rings):
        faces += [np.stack([start, end, over_end], 1), np.stack([start, over_end, over_start], 1)]
    heights = np.concatenate([*(up for _, up in lower), share])
    uvs = np.stack([heights, np.full_like(heights, thickness)], axis=1)
    whole = Mesh(np.concatenate(places), np.concatenate(faces), uvs=uvs)
    thick = extremes((heights > 0.05).take(whole.triangles))[1]
    if not len(kept := whole.triangles.compress(thick & ~whole.slivers(), axis=0)):
        return None
    return whole.with_vertices(*used_vertices(kept, len(heights)))


def _open_edges(triangles: Array) -> Array:
    """(n, 2) the edges that only one triangle has, in its winding."""
    start, end = triangles.ravel(), triangles.take([1, 2, 0], axis=1).ravel()
    # The last bit is the direction, so that an edge and its reverse sort side by side.
    keys = (
        np.minimum(start, end).astype(np.int64) << 32 | np.maximum(start, end) << 1 | (start > end)
    )
    keys.sort()
    paired = np.flatnonzero(keys[1:] ^ keys[:-1] == 1)
    shut = keys[paired] | 1
    lone = np.ones(len(keys), bool)
    lone[paired] = lone[paired + 1] = False
    keys = keys[lone]
    if len(shut):
        # Where triangles lie on one another, an edge comes more than once each way.
        keys = keys[~is_among(keys | 1, shut)]
    edges = np.stack([keys >> 32, keys >> 1 & 0x7FFFFFFF], axis=1)
    return np.where(keys[:, None] & 1, edges[:, ::-1], edges)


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
