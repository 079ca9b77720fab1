"""The part of a mesh where things may grow, and how densely."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from assetgen.asset import Mesh, Random, Texture
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array, extremes
from assetgen.core.errors import AssetgenError
from assetgen.nature.planting.plan_grid import PlanGrid, widened

Where: TypeAlias = Callable[[Array, Array, Array], Array]
Rule: TypeAlias = Callable[[Array, Array], Array]
"""The share of the density at (3, n) points, given the mesh's face under each."""

_PROBES = 1 << 16
_NARROWING_SIDE = 96
# Faces steeper than about 55 degrees are laid out from the side, where they are less squashed.
_LEAST_UPRIGHT = 0.57


class Barren(AssetgenError):
    """No part of the ground suits the plants."""


class Soil:
    """The faces of a mesh that pass the slope and height limits, with the masks over them."""

    def __init__(
        self,
        mesh: Mesh,
        masks: Sequence[Texture],
        slopes: tuple[float, float],
        heights: tuple[float | None, float | None],
        where: Where | None = None,
        among: Array | None = None,
        rules: Sequence[Rule] = (),
    ) -> None:
        """`among` says which of the mesh's faces are ground, if not all."""
        if not np.isfinite(mesh.positions).all():
            raise AssetgenError("The ground has NaN or infinite positions.")
        if slopes[0] > slopes[1]:
            raise AssetgenError(
                f"The least slope, {slopes[0]:g} degrees, is above the greatest, {slopes[1]:g}."
            )
        self.masks, self.where, self.rules = masks, where, rules
        self.lowest = -np.inf if heights[0] is None else heights[0]
        self.highest = np.inf if heights[1] is None else heights[1]
        faces = np.arange(len(mesh.triangles)) if among is None else np.flatnonzero(among)
        vectors = mesh.face_vectors().take(faces, axis=0)
        corners = mesh.positions.take(mesh.triangles.take(faces, axis=0), axis=0)
        self.low, self.high = box(corners.reshape(-1, 3))
        areas = np.linalg.norm(vectors, axis=1) / 2
        slope = np.degrees(np.arctan2(np.hypot(vectors[:, 0], vectors[:, 2]), vectors[:, 1]))
        kept = (areas > 0) & (slope >= slopes[0] - 1e-3) & (slope <= slopes[1] + 1e-3)
        if not kept.any():
            raise Barren(
                f"No ground has a slope from {slopes[0]:g} to {slopes[1]:g} degrees: it has "
                f"{slope.min():.0f} to {slope.max():.0f}. Its faces must point up, along +Y."
            )
        bottoms, tops = extremes(corners[..., 1])
        kept &= (tops >= self.lowest) & (bottoms <= self.highest)
        if not kept.any() or self.lowest > self.highest:
            raise Barren(
                f"No ground of that slope lies at a height from {self.lowest:g} to "
                f"{self.highest:g} m. The whole spans {self.low[1]:g} to {self.high[1]:g} m."
            )
        self.faces, self.corners, self.areas = faces[kept], corners.compress(kept, 0), areas[kept]
        self.normals = (vectors.compress(kept, 0) / (2 * self.areas[:, None])).astype(np.float32)
        facing = np.abs(self.normals)
        self.axes = np.where(facing[:, 1] >= _LEAST_UPRIGHT, 1, facing.argmax(axis=1))
        """The axis along which each face is laid out."""
        self.stretch = 1 / np.take_along_axis(facing, self.axes[:, None], axis=1)[:, 0]
        """Each face's area over its area as seen along that axis."""

    @property
    def laid_area(self) -> float:
        return float((self.areas / self.stretch).sum())

    def growth(self, points: Array, faces: Array, least: Array | float = 0) -> Array:
        """The share of the full density at each of (3, n) points, on these of its own faces.

        Rules only lower a share, so none is read once it is down to `least`.
        """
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
        for rule in self.rules:
            if len(alive := np.flatnonzero(share > least)) == len(share):
                share *= rule(points, self.faces[faces])
            elif len(alive):
                share[alive] *= rule(points.take(alive, axis=1), self.faces.take(faces.take(alive)))
        return share

    def survey(self, rng: Random) -> tuple[float, float]:
        """The area weighted by growth, and the most growth on a unit of laid-out area."""
        for count in (_PROBES, 8 * _PROBES):
            points, faces = self._probes(rng, count)
            growth = self.growth(points, faces)
            if np.count_nonzero(growth) > _PROBES / 64:
                break
        return float(self.areas.sum() * growth.mean()), float((growth * self.stretch[faces]).max())

    def narrow(self, rng: Random) -> None:
        """Leaves out the regions where a close survey finds no growth, cutting up large faces."""
        grid = PlanGrid.over(self.low, self.high, _NARROWING_SIDE, finest=0)
        fertile, every = np.zeros(grid.shape, bool), np.arange(len(self.faces))
        places = [*self.corners.transpose(1, 2, 0), self.corners.mean(axis=1).T]
        for points, faces in (self._probes(rng, 4 * _PROBES), *((at, every) for at in places)):
            fertile[grid.cells(*points[::2, self.growth(points, faces) > 0])] = True
        if not fertile.any():
            return
        fertile = widened(fertile)
        while True:
            self._keep(np.flatnonzero(grid.touching(self.corners, fertile)))
            edges = np.roll(self.corners, -1, axis=1) - self.corners
            lengths = np.hypot(edges[..., 0], edges[..., 2])
            large = np.flatnonzero(lengths.max(axis=1) > 2 * grid.cell)
            if not len(large):
                return
            first, halves = lengths[large].argmax(axis=1), np.arange(len(large)) + len(edges)
            self.areas[large] /= 2
            self._keep(np.r_[: len(edges), large])
            middles = self.corners[large, first] + edges[large, first] / 2
            self.corners[large, first] = self.corners[halves, (first + 1) % 3] = middles

    def _keep(self, rows: Array) -> None:
        self.faces, self.corners, self.areas = (
            self.faces[rows],
            self.corners[rows],
            self.areas[rows],
        )
        self.normals, self.axes = self.normals[rows], self.axes[rows]
        self.stretch = self.stretch[rows]

    def _probes(self, rng: Random, count: int) -> tuple[Array, Array]:
        """(3, count) points spread by area, and their faces."""
        total = np.cumsum(self.areas)
        faces = np.searchsorted(total, (np.arange(count) + 0.5) * (total[-1] / count))
        shares = rng.stream("probes").dirichlet(np.ones(3), count)
        a, b, c = self.corners[faces].transpose(1, 2, 0)
        return a + (b - a) * shares[:, 0] + (c - a) * shares[:, 1], faces
