"""Convex solids as rows of planes: (nx, ny, nz, d), with the inside where n . p <= d."""

from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import Array, unit


@dataclass(frozen=True, eq=False)
class Solid:
    planes: Array
    """Only those that touch it, in the order given."""
    inside: Array
    """Any point well within it."""
    corners: Array
    meeting: Array
    """(corners, 3) the planes that meet at each."""
    edges: Array
    """(n, 2) pairs of corners."""
    sides: Array
    """(n, 2) the planes on either side of each edge."""

    def cut(self, planes: Array) -> "Solid":
        return solid(np.concatenate([self.planes, planes]), self.inside)

    def shaved(self, normals: Array, depths: Array) -> "Solid":
        """The solid cut across each normal, `depths` below its surface but never near `inside`."""
        normals = unit(normals)
        reach = (self.corners @ normals.T).max(axis=0)
        depths = np.minimum(depths, 0.3 * (reach - normals @ self.inside))
        return self.cut(np.column_stack([normals, reach - depths]))

    def stretched(self, scale: Array, shift: Array) -> "Solid":
        normals = self.planes[:, :3] / scale
        planes = np.column_stack([normals, self.planes[:, 3] + normals @ shift])
        return solid(planes / np.linalg.norm(normals, axis=1)[:, None], self.inside * scale + shift)

    def shrunk_to(self, other: "Solid") -> "Solid":
        """The solid with each face moved in until it touches the other solid."""
        normals = self.planes[:, :3]
        reach = (other.corners @ normals.T).max(axis=0)
        return solid(np.column_stack([normals, reach]), other.inside)

    def triangles(self, shortest: float) -> tuple[Array, Array]:
        """Corner numbers, and each triangle's plane. Edges under `shortest` are closed up."""
        plane, corner = self.meeting.ravel(), np.arange(len(self.corners)).repeat(3)
        points, counts = self.corners[corner], np.bincount(plane)
        offsets = points - (sums(plane, points) / counts[:, None])[plane]
        right, up = (axis[plane] for axis in frames(self.planes[:, :3]))
        angle = np.arctan2((offsets * up).sum(axis=1), (offsets * right).sum(axis=1))
        order = np.lexsort((angle, plane))
        plane, corner = plane[order], self._welded(shortest)[corner[order]]
        hub = corner[(np.cumsum(counts) - counts)[plane]]
        fans = np.stack([hub, corner, np.roll(corner, -1)], axis=1)
        keep = (plane == np.roll(plane, -1)) & (fans != np.roll(fans, 1, axis=1)).all(axis=1)
        return fans[keep], plane[keep]

    def _welded(self, shortest: float) -> Array:
        lengths = np.linalg.norm(np.subtract(*self.corners[self.edges.T]), axis=1)
        stands_for = np.arange(len(self.corners))
        for pair in self.edges[lengths < shortest]:
            high, low = sorted(stands_for[pair], key=lambda corner: -self.corners[corner, 1])
            stands_for[stands_for == high] = low
        return stands_for


def solid(planes: Array, inside: Array) -> Solid:
    """The convex solid inside the planes. Its corners are the faces of their dual's hull."""
    from scipy.spatial import ConvexHull

    hull = ConvexHull(planes[:, :3] / (planes[:, 3] - planes[:, :3] @ inside)[:, None])
    corners = inside - hull.equations[:, :3] / hull.equations[:, 3:]
    used, meeting = np.unique(hull.simplices, return_inverse=True)
    meeting = meeting.reshape(-1, 3)
    corner, opposite = np.nonzero(hull.neighbors > np.arange(len(corners))[:, None])
    edges = np.stack([corner, hull.neighbors[corner, opposite]], axis=1)
    sides = meeting[corner[:, None], (opposite[:, None] + (1, 2)) % 3]
    return Solid(planes[used], inside, corners, meeting, edges, sides)


def frames(normals: Array) -> tuple[Array, Array]:
    """Each plane's right and up directions, as seen from outside."""
    right = unit(np.cross((0.001, 1, -0.001), normals))
    return right, np.cross(normals, right)


def sums(groups: Array, vectors: Array) -> Array:
    return np.stack([np.bincount(groups, axis) for axis in vectors.T], axis=1)


def beyond(planes: Array, points: Array) -> Array:
    """How far each point lies outside each plane, as a (planes, points) array."""
    return planes[:, :3] @ points.T - planes[:, 3:]
