"""Rasterises 2D ribbons into antialiased fragments, with no supersampling.

Each step of a ribbon is a quad. A pixel belongs to one quad of a ribbon, by which side of the
joints it lies on, and its coverage follows from its distances to the two long edges.
"""

from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import Array, runs, unit


@dataclass(frozen=True)
class Fragments:
    """Covered pixels of one band of rows, in the order of their ribbons."""

    pixel: Array
    """Flat index within the band."""
    left: Array
    right: Array
    """Pixels inward from each long edge."""
    run: Array
    step: Array
    """Which run of pixels within a row each is in, and how far into it."""
    runs_along: tuple[Array, Array]
    """For each run, `along` at its start and the change for each step."""

    def coverage(self) -> Array:
        return np.minimum(self.left, 0.5) + np.minimum(self.right, 0.5)

    def along(self, which: Array) -> Array:
        """The ribbon's index, plus 0..1 from its root to its tip."""
        return _stepped(*self.runs_along, self.run.take(which), self.step.take(which))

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
        along = _line(step / np.maximum(_dot(step, step)[..., None], 1e-12), spine[:, :-1])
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
        self.size = size

    def fragments(self, rows: slice) -> Fragments:
        top, bottom = np.maximum(self._low[1], rows.start), np.minimum(self._high[1], rows.stop)
        heights = np.maximum(bottom - top, 0)
        y = runs(top, heights)
        quad = np.arange(len(heights)).repeat(heights)
        centre = y + 0.5

        def line(number: int) -> tuple[Array, Array]:
            """Its value at the centre of each row's first pixel, and its slope."""
            slope, per_row, constant = (each.take(quad) for each in self._lines[:, number])
            return per_row * centre + constant + 0.5 * slope, slope

        left, right, along = line(0), line(1), line(2)
        first, last = self._low[0].take(quad), self._high[0].take(quad)
        for (value, slope), margin in ((left, 0.5), (right, 0.5), (line(3), 0), (line(4), 0)):
            crossing = np.ceil(np.clip((-margin - value) / slope, -1, self.size)).astype(np.intp)
            rises = slope > 0
            # Products, since `where` branches. Zero is below every `first`.
            np.maximum(first, crossing * rises, out=first)
            np.minimum(last, crossing + (self.size + 1) * rises, out=last)

        widths = np.maximum(last - first, 0)
        run = np.arange(len(widths)).repeat(widths)
        step = np.arange(len(run)) - (np.cumsum(widths) - widths).take(run)
        pixel = ((y - rows.start) * self.size + first).take(run) + step
        step = step.astype(np.float32)
        left, right, along = (
            ((value + slope * first).astype(np.float32), slope.astype(np.float32))
            for value, slope in (left, right, along)
        )
        sides = _stepped(*left, run, step), _stepped(*right, run, step)
        return Fragments(pixel, *sides, run, step, along)


def _stepped(start: Array, slope: Array, run: Array, step: Array) -> Array:
    values = slope.take(run)
    values *= step
    values += start.take(run)
    return values


def _perpendicular(vectors: Array) -> Array:
    return np.stack([-vectors[..., 1], vectors[..., 0]], axis=-1)


def _dot(a: Array, b: Array) -> Array:
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]


def _line(gradient: Array, through: Array) -> Array:
    """(a, b, c) of the function ax + by + c that is zero at `through`. `a` is never zero."""
    a = np.where(gradient[..., 0] == 0, 1e-12, gradient[..., 0])
    return np.stack([a, gradient[..., 1], -_dot(gradient, through)], axis=-1)


def _edge(points: Array) -> Array:
    return _line(_perpendicular(unit(np.diff(points, axis=1))), points[:, :-1])
