"""Surveys a model from above: its highest surfaces, its walls, and what drifts under its roofs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from assetgen.asset import Material, Mesh, Part
from assetgen.bakes.raster import along_lines, rasterise
from assetgen.core.arrays import Array, cross, extremes, unit

# A texel is this many metres wide, as far as these counts along the model allow.
TEXEL, _FEWEST, _MOST = 0.03, 512, 2048
# In texels: the border, the gap that makes a surface a roof, and how far a drift climbs.
_BORDER, HEADROOM, DRIFT_RISE = 3, (4.0, 6.0), (6.0, 8.0)
_DRIFT_METRES, DRIFT_STEPS = 0.45, 15
SITE_STEPS = 8191
# The Y of the normal below which a face is a wall.
_WALL = 0.3
_SAMPLES = np.vstack([np.full(3, 1 / 3), (1 + 3 * np.eye(3)) / 6, (1 + 21 * np.eye(3)) / 24])


@dataclass(frozen=True, eq=False)
class Plan:
    """A grid over the model. Its tables have a value for each texel, and heights are in texels."""

    corner: Array
    texel: float
    columns: int
    layers: int
    rows: int

    @classmethod
    def round(cls, low: Array, high: Array, span: float) -> Self:
        """For a box in a model `span` long. No texel is finer than the steps between sites."""
        longest = float((high - low).max())
        texel = max(float(np.clip(TEXEL, longest / _MOST, longest / _FEWEST)), span / SITE_STEPS)
        sides = np.ceil((high - low) / texel).astype(int) + 2 * _BORDER
        return cls(low - _BORDER * texel, texel, *sides.tolist())

    def survey(self, corners: Array) -> tuple[Array, Array, Array]:
        """The highest of these triangles, and the lowest and the highest of their walls."""
        top, foot, head = np.full((3, self.rows * self.columns), -np.inf, np.float32)
        foot *= -1
        corners = (corners - self.corner) / self.texel
        up = np.abs(unit(cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)))[:, 1])
        for pixel, _, height in self._under(corners[up >= _WALL]):
            np.maximum.at(top, pixel, height)
        walls, rise = corners[up < _WALL], 1 / np.maximum(up[up < _WALL], 1e-6)
        lowest, highest = extremes(walls[..., 1])
        for samples in (self._under(walls), self._along_edges(walls)):
            for pixel, wall, height in samples:
                np.maximum.at(top, pixel, height)
                ends = height - rise[wall], height + rise[wall]
                np.minimum.at(foot, pixel, np.maximum(ends[0], lowest[wall], dtype=np.float32))
                np.maximum.at(head, pixel, np.minimum(ends[1], highest[wall], dtype=np.float32))
        # What lies beyond the map reads its rim, which must be open.
        grid = top.reshape(self.rows, self.columns)
        grid[[0, -1]] = grid[:, [0, -1]] = -np.inf
        return top, foot, head

    def floors_under(self, top: Array, parts: Iterable[Part], gap: float) -> Array:
        """The texels in which something faces up, more than `gap` below the top."""
        found = np.zeros(len(top), bool)
        for part in parts:
            mesh, two_sided = part.mesh, part.material.shader.two_sided
            up = unit(mesh.face_vectors())[:, 1]
            floors = mesh.triangles[(np.abs(up) if two_sided else up) > _WALL]
            corners = (mesh.positions[floors] + part.at - self.corner) / self.texel
            for pixel, _, height in self._under(corners):
                found[pixel[top[pixel] > height + gap]] = True
        return np.flatnonzero(found)

    def drifted(self, top: Array, wall_foot: Array, wall_top: Array) -> tuple[Array, Array]:
        """How much blows in under each roof from the open surfaces beside it, and at what height.

        It keeps to its level and stops at walls, so that none gets indoors.
        """
        steps = min(int(_DRIFT_METRES / self.texel), DRIFT_STEPS)
        drift, floor = np.zeros(len(top), np.uint8), np.zeros(len(top), np.float32)
        front = np.flatnonzero(np.isfinite(top))
        level = top[front]
        for step in range(1, steps):
            reached = []
            for offset in (1, -1, self.columns, -self.columns):
                beside = front + offset
                under = np.flatnonzero(top[beside] > level + HEADROOM[0])
                beside, height = beside[under], level[under]
                walled = wall_foot[beside] < height + DRIFT_RISE[1]
                walled &= wall_top[beside] > height + HEADROOM[0]
                free = ~walled & (drift[beside] == 0)
                drift[beside[free]] = round(DRIFT_STEPS * (1 - step / steps))
                floor[beside[free]] = height[free]
                reached.append(beside[free])
            front = np.concatenate(reached)
            level = floor[front]
        return drift, floor

    def _under(self, corners: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Batches of texels, each with a triangle over its centre and that triangle's height."""
        flat = corners[..., ::2] / (self.columns, self.rows)
        for each in rasterise(flat, self.columns, self.rows) if len(corners) else ():
            yield each.pixel, each.triangle, each.interpolated(corners[..., 1:2])[0]

    def _along_edges(self, corners: Array) -> Iterator[tuple[Array, Array, Array]]:
        """The same along their edges, since an upright wall is over no centre."""
        starts = corners.reshape(-1, 3)
        spans = np.roll(corners, -1, axis=1).reshape(-1, 3) - starts
        counts = np.ceil(1.5 * np.maximum(*np.abs(spans.T[::2]))).astype(np.int64) + 1
        for edge, (x, height, z) in along_lines(starts, spans, counts):
            pixel = z.astype(np.intp).clip(0, self.rows - 1) * self.columns
            pixel += x.astype(np.intp).clip(0, self.columns - 1)
            yield pixel, edge // 3, height.astype(np.float32)


def solid_corners(parts: Iterable[Part]) -> Array:
    """(n, 3, 3) the triangles that keep the weather off. Those with holes cut in them do not."""
    found = [np.zeros((0, 3, 3))]
    for part in parts:
        triangles = part.mesh.triangles[_is_whole(part.mesh, part.material)]
        found.append(part.mesh.positions[triangles] + part.at)
    return np.concatenate(found)


def _is_whole(mesh: Mesh, material: Material) -> Array:
    whole, texture = np.ones(len(mesh.triangles), bool), material.texture
    if material.shader.cut_out and texture and (alpha := texture.alpha) is not None:
        sides, corners = np.array(alpha.shape[::-1]), mesh.uvs[mesh.triangles]
        for shares in _SAMPLES:
            x, y = (np.floor(shares @ corners * sides).astype(np.intp) % sides).T
            whole &= alpha[y, x] >= material.alpha_clip * texture.peak
    return whole
