"""The part of a mesh where things may grow, and how densely."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from assetgen.asset import Mesh, Random, Texture
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError

Where: TypeAlias = Callable[[Array, Array, Array], Array]

_PROBES = 1 << 16
# Faces steeper than about 55 degrees are laid out from the side, where they are less squashed.
_LEAST_UPRIGHT = 0.57


class Soil:
    """The faces of a mesh that pass the slope and height limits, with the masks over them."""

    def __init__(
        self,
        mesh: Mesh,
        masks: Sequence[Texture],
        slopes: tuple[float, float],
        heights: tuple[float | None, float | None],
        where: Where | None = None,
    ) -> None:
        if not np.isfinite(mesh.positions).all():
            raise AssetgenError("The ground has NaN or infinite positions.")
        if slopes[0] > slopes[1]:
            raise AssetgenError(
                f"The least slope, {slopes[0]:g} degrees, is above the greatest, {slopes[1]:g}."
            )
        self.masks, self.where = masks, where
        self.lowest = -np.inf if heights[0] is None else heights[0]
        self.highest = np.inf if heights[1] is None else heights[1]
        self.low, self.high = mesh.positions.min(axis=0), mesh.positions.max(axis=0)

        vectors, corners = mesh.face_vectors(), mesh.positions[mesh.triangles]
        areas = np.linalg.norm(vectors, axis=1) / 2
        slope = np.degrees(np.arctan2(np.hypot(vectors[:, 0], vectors[:, 2]), vectors[:, 1]))
        kept = (areas > 0) & (slope >= slopes[0] - 1e-3) & (slope <= slopes[1] + 1e-3)
        if not kept.any():
            raise AssetgenError(
                f"No ground has a slope from {slopes[0]:g} to {slopes[1]:g} degrees: it has "
                f"{slope.min():.0f} to {slope.max():.0f}. Its faces must point up, along +Y."
            )
        level = corners[..., 1]
        kept &= (level.max(axis=1) >= self.lowest) & (level.min(axis=1) <= self.highest)
        if not kept.any() or self.lowest > self.highest:
            raise AssetgenError(
                f"No ground of that slope lies at a height from {self.lowest:g} to "
                f"{self.highest:g} m. The whole spans {self.low[1]:g} to {self.high[1]:g} m."
            )
        if where:
            kept &= (where(*mesh.positions.T) > 0)[mesh.triangles].any(axis=1)
            if not kept.any():
                raise AssetgenError("Nothing can grow: `where` is 0 at every vertex of the ground.")
        self.corners, self.areas = corners[kept], areas[kept]
        self.normals = (vectors[kept] / (2 * self.areas[:, None])).astype(np.float32)
        facing = np.abs(self.normals)
        self.axes = np.where(facing[:, 1] >= _LEAST_UPRIGHT, 1, facing.argmax(axis=1))
        """The axis along which each face is laid out."""
        self.stretch = 1 / np.take_along_axis(facing, self.axes[:, None], axis=1)[:, 0]
        """Each face's area over its area as seen along that axis."""

    def growth(self, points: Array) -> Array:
        """The share of the full density at each of (3, n) points."""
        share = ((points[1] >= self.lowest) & (points[1] <= self.highest)).astype(np.float32)
        extent = np.maximum(self.high - self.low, 1e-9)
        for mask in self.masks:
            row, column = (
                ((points[axis] - self.low[axis]) * (side / extent[axis]))
                .astype(np.int32)
                .clip(0, side - 1)
                for axis, side in zip((2, 0), mask.pixels.shape, strict=False)
            )
            share *= mask.pixels[row, column, 0] / np.float32(mask.peak)
        if self.where:
            share *= np.clip(self.where(*points), 0, 1)
        return share

    def survey(self, rng: Random) -> tuple[float, float]:
        """The area weighted by growth, and the most growth on a unit of laid-out area."""
        total = np.cumsum(self.areas)
        faces = np.searchsorted(total, (np.arange(_PROBES) + 0.5) * (total[-1] / _PROBES))
        shares = rng.stream("probes").dirichlet(np.ones(3), _PROBES)
        a, b, c = self.corners[faces].transpose(1, 2, 0)
        growth = self.growth(a + (b - a) * shares[:, 0] + (c - a) * shares[:, 1])
        if not growth.any():
            raise AssetgenError(
                "Nothing can grow: the mask is black on all the ground that is within the slope "
                "and height limits, or nearly all."
            )
        return float(total[-1] * growth.mean()), float((growth * self.stretch[faces]).max())
