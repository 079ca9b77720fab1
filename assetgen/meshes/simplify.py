"""A mesh with fewer triangles, for a distance, that keeps its UVs and attributes."""

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array

# Fewer small pieces than this are details of a solid thing, and not a mass of leaves.
_CROWD = 24
_GOLDEN = (5**0.5 - 1) / 2


def simplified(mesh: Mesh, cell: float, leaf: float, share: float) -> Mesh | None:
    """Vertices within about `cell` metres become one. None if nothing is left.

    Of a crowd of loose pieces under `leaf` metres, only `share` stay, grown to cover as much.
    """
    piece = _pieces(mesh)
    count = int(piece.max()) + 1
    low, high = np.full((count, 3), np.inf), np.full((count, 3), -np.inf)
    np.minimum.at(low, piece, mesh.positions)
    np.maximum.at(high, piece, mesh.positions)
    sizes = (high - low).max(axis=1)
    loose = (sizes < leaf) & (sizes > 0)
    loose &= np.count_nonzero(loose) >= _CROWD
    dropped = loose & (np.cumsum(loose) * _GOLDEN % 1 >= share)

    # A leaf merges only with itself, and finely enough to keep an area.
    cells = np.where(loose, np.minimum(sizes / 3, cell), cell)[piece, None]
    keys = np.column_stack([np.floor(mesh.positions / cells), np.where(loose[piece], piece, -1)])
    cluster = _grouped(keys)
    leader = _outermost(mesh, cluster)[cluster]
    moved = mesh.with_vertices(leader, mesh.triangles)
    shift = (moved.positions - ((low + high) / 2)[piece]) * (loose[piece, None] * (share**-0.5 - 1))
    attributes = moved.attributes | ({} if mesh.tints is None else {"tint": mesh.tints})
    if "stem" in attributes:
        attributes["stem"] = attributes["stem"] + shift
    whole = mesh.replace(positions=moved.positions + shift, attributes=attributes)

    triangles = mesh.triangles[~whole.slivers() & ~dropped[piece[mesh.triangles[:, 0]]]]
    if not len(triangles):
        return None
    used, triangles = np.unique(triangles, return_inverse=True)
    return whole.with_vertices(used, triangles.reshape(-1, 3))


def _grouped(rows: Array) -> Array:
    """The same number for equal rows, from 0 and without gaps."""
    order = np.lexsort(rows.T)
    groups = np.zeros(len(rows), np.intp)
    groups[order[1:]] = np.cumsum((rows[order[1:]] != rows[order[:-1]]).any(axis=1))
    return groups


def _pieces(mesh: Mesh) -> Array:
    """The connected piece of each vertex. Those at one place count as joined."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    place = _grouped(mesh.positions)
    corners = place[mesh.triangles]
    links = corners.ravel(), np.roll(corners, 1, axis=1).ravel()
    graph = coo_array((np.ones(corners.size), links), shape=(place.max() + 1,) * 2)
    pieces: Array = connected_components(graph, directed=False)[1]
    return pieces[place]


def _outermost(mesh: Mesh, cluster: Array) -> Array:
    """Each cluster's vertex that stands out furthest, since its mean would shrink the outline."""
    facing = np.stack([np.bincount(cluster, axis) for axis in mesh.normals.T], axis=1)
    # A root comes before that, or the plant would slide on the ground.
    rooted = mesh.attributes.get("weight", np.ones(len(cluster))) == 0
    order = np.lexsort(((mesh.positions * facing[cluster]).sum(axis=1), rooted, cluster))
    return order[np.cumsum(np.bincount(cluster)) - 1]
