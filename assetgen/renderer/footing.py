"""The height of the ground that the capsule walks on, and that the camera stays above."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array
from assetgen.renderer.layout import Layout

_MOST_ROOTS = 20_000


def roots(layout: Layout) -> Array:
    """(n, 3) an even sample of where scattered plants that feel wind stand."""
    positions = [
        scatter.instances.records["position"][:: 1 + len(scatter.instances) // _MOST_ROOTS]
        for scatter in layout.scatters
        if any(part.material.wind for part in scatter.all_parts)
    ]
    return np.concatenate([np.empty((0, 3)), *positions])


class Footing:
    """The highest solid surface; where there is none, the nearest plant's root, or the floor."""

    def __init__(self, layout: Layout, wading: float | None = None) -> None:
        """With `wading`, water is no deeper than so many metres."""
        corners = [np.empty((0, 3, 3), np.float32)]
        for placement in layout.placements:
            mesh, material = placement.part.mesh, placement.part.material
            lighting = material.shader.lighting
            # Low-poly ground shares the plants' material, but nothing of it sways.
            rigid = mesh.sway is not None and not mesh.sway.weight.any()
            solid = rigid or not (lighting == "leaf" or material.wind)
            if (wading is not None if lighting == "water" else solid) and not placement.level:
                poses = placement.poses.astype(np.float32)
                poses[:, 1, 3] -= (wading or 0) * (lighting == "water")
                placed = (
                    mesh.positions @ poses[:, :3, :3].transpose(0, 2, 1) + poses[:, None, :3, 3]
                )
                corners.append(placed[:, mesh.triangles].reshape(-1, 3, 3))
        self._corners = np.concatenate(corners)
        a, b, c = self._corners.transpose(1, 2, 0)[:, ::2]
        self._low = np.minimum(np.minimum(a, b), c, order="C")
        self._high = np.maximum(np.maximum(a, b), c, order="C")
        self._roots, self._floor = roots(layout), layout.floor or 0.0

    def heights(self, places: ArrayLike) -> Array:
        """(n,) for (n, 2) places in XZ."""
        xz = np.asarray(places, float)
        near = self._touching(xz.min(axis=0), xz.max(axis=0), slice(None)).nonzero()[0]
        return np.array([self._height(each, near[self._touching(each, each, near)]) for each in xz])

    def _touching(self, low: Array, high: Array, among: Array | slice) -> Array:
        inside = (self._low[:, among] <= high[:, None]) & (self._high[:, among] >= low[:, None])
        return inside[0] & inside[1]

    def beneath(self, eye: Array) -> float:
        """The surface next below the eye, or the ground above it if it is buried."""
        xz = eye[::2]
        heights, face_up = self._hits(xz, self._touching(xz, xz, slice(None)).nonzero()[0])
        if (below := heights <= eye[1]).any():
            return float(heights[below].max())
        # A ceiling faces down.
        return float(heights.min()) if len(heights) and face_up[heights.argmin()] else self._floor

    def _hits(self, xz: Array, triangles: Array) -> tuple[Array, Array]:
        """The heights of the triangles over or under a place, and whether each faces up."""
        x, y, z = (self._corners[triangles] - (xz[0], 0, xz[1])).T
        # Twice the area, seen from above, between the place and the side facing each corner.
        areas = z[[1, 2, 0]] * x[[2, 0, 1]] - x[[1, 2, 0]] * z[[2, 0, 1]]
        total = areas.sum(axis=0)
        hit = (areas * np.sign(total) >= -1e-9).all(axis=0) & (np.abs(total) > 1e-12)
        return (areas * y).sum(axis=0)[hit] / total[hit], total[hit] > 0

    def _height(self, xz: Array, triangles: Array) -> float:
        if len(heights := self._hits(xz, triangles)[0]):
            return float(heights.max())
        if not len(self._roots):
            return self._floor
        return float(self._roots[np.square(self._roots[:, ::2] - xz).sum(axis=1).argmin(), 1])
