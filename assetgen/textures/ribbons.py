"""Rasterises 2D ribbons into antialiased fragments, with no supersampling.

Each step of a ribbon is a quad. A pixel belongs to one quad of a ribbon, by which side of the
joints it lies on, and its coverage follows from its distances to the two long edges.
"""

from dataclasses import dataclass

import numpy as np

from assetgen.arrays import Array, runs, unit


@dataclass(frozen=True)
class Fragments:
    """Covered pixels of one band of rows, in the order of their ribbons."""

    pixel: Array
    """Flat index within the band."""
    left: Array
    right: Array
    """Pixels inward from each long edge."""
    along: Array
    """The ribbon's index, plus 0..1 from its root to its tip."""

    def coverage(self) -> Array:
        return np.minimum(self.left, 0.5) + np.minimum(self.right, 0.5)

    def across(self, which: Array) -> Array:
        left, right = self.left.take(which), self.right.take(which)
        return np.clip(left / np.maximum(left + right, 1e-6), 0, 1)


class Ribbons:
    def __init__(self, spine: Array, half_width: Array, size: int) -> None:
        """`spine` is (n, k, 2) and `half_width` (n, k), in pixels of a square image."""
        count, points = half_width.shape
        tangent = unit(np.gradient(spine, axis=1))
        normal = _perpendicular(tangent)
        left, right = (spine + side * normal * half_width[..., None] for side in (-1, 1))
        joints = _line(tangent, spine)
        step = np.diff(spine, axis=1)
        along = _line(step / np.maximum((step**2).sum(-1, keepdims=True), 1e-12), spine[:, :-1])
        along[..., 2] += np.arange(points - 1)
        # Squeezed a little, so that a pixel past either end cannot read a neighbour's colours.
        along *= 0.98 / (points - 1)
        along[..., 2] += 0.01 + np.arange(count)[:, None]

        lines = [_edge(left), -_edge(right), along, joints[:, :-1], -joints[:, 1:]]
        self._lines = np.stack(lines).reshape(5, -1, 3).transpose(2, 0, 1).copy()
        corners = np.stack([left[:, :-1], left[:, 1:], right[:, :-1], right[:, 1:]])
        low, high = corners.min(axis=0).reshape(-1, 2), corners.max(axis=0).reshape(-1, 2)
        self._low = np.clip(np.floor(low - 0.5), 0, size).astype(np.intp).T
        self._high = np.clip(np.ceil(high + 0.5), 0, size).astype(np.intp).T
        self._size = size

    def fragments(self, rows: slice) -> Fragments:
        top, bottom = np.maximum(self._low[1], rows.start), np.minimum(self._high[1], rows.stop)
        heights = np.maximum(bottom - top, 0)
        y = runs(top, heights)
        slope, per_row, constant = self._lines.repeat(heights, axis=2)
        # Each line's value at the centre of the row's first pixel.
        value = per_row * (y + 0.5) + constant + 0.5 * slope

        first, last = self._low[0].repeat(heights), self._high[0].repeat(heights)
        for line, margin in ((0, 0.5), (1, 0.5), (3, 0.0), (4, 0.0)):
            crossing = np.clip(-(value[line] + margin) / slope[line], -1, self._size)
            crossing = np.ceil(crossing).astype(np.intp)
            first = np.where(slope[line] > 0, np.maximum(first, crossing), first)
            last = np.where(slope[line] < 0, np.minimum(last, crossing), last)

        widths = np.maximum(last - first, 0)
        steps = runs(np.zeros_like(first), widths)
        starts = (value[:3] + slope[:3] * first).astype(np.float32).repeat(widths, axis=1)
        starts += slope[:3].astype(np.float32).repeat(widths, axis=1) * steps.astype(np.float32)
        pixel = ((y - rows.start) * self._size + first).repeat(widths) + steps
        return Fragments(pixel, *starts)


def _perpendicular(vectors: Array) -> Array:
    return np.stack([-vectors[..., 1], vectors[..., 0]], axis=-1)


def _line(gradient: Array, through: Array) -> Array:
    """(a, b, c) of the function ax + by + c that is zero at `through`. `a` is never zero."""
    a = np.where(gradient[..., 0] == 0, 1e-12, gradient[..., 0])
    return np.stack([a, gradient[..., 1], -(gradient * through).sum(-1)], axis=-1)


def _edge(points: Array) -> Array:
    return _line(_perpendicular(unit(np.diff(points, axis=1))), points[:, :-1])
