"""Rasterises 2D ribbons into antialiased spans of pixels, with no supersampling.

Each step of a ribbon is a quad. A pixel belongs to one quad of a ribbon, by which side of the
joints it lies on, and its coverage follows from its distances to the two long edges.
"""

from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import Array, runs

# Stands for a slope of zero, so that every line crosses every row somewhere.
_LEVEL = 1e-12


@dataclass(frozen=True)
class Fragments:
    """Where some pixels lie on their ribbons."""

    left: Array
    right: Array
    """Pixels inward from each long edge."""
    along: Array
    """The ribbon's index, plus 0..1 from its root to its tip."""

    def coverage(self) -> Array:
        # With a number for a limit, `clip` is several times as fast as `minimum`.
        return self.left.clip(-1, 0.5) + self.right.clip(-1, 0.5)

    def across(self) -> Array:
        width = (self.left + self.right).clip(1e-6, np.inf)
        return np.divide(self.left, width, out=width).clip(0, 1, out=width)


@dataclass(frozen=True)
class Spans:
    """The pixels of each quad in each row of a band, in the order of their ribbons."""

    marks: Array
    """(4, n) flat indices in the band: where each starts, turns solid, stops being so, and ends."""
    values: Array
    slopes: Array
    """(3, n) the fields of `Fragments` at its start, and their change from pixel to pixel."""

    def solid(self) -> tuple[Array, Array]:
        """The pixels that are wholly covered, and the span of each."""
        return _between(self.marks[1], self.marks[2])

    def edges(self) -> tuple[Array, Array]:
        """The pixels that are partly covered, and the span of each."""
        pixel, span = _between(self.marks[0::2].ravel(), self.marks[1::2].ravel())
        count = self.marks.shape[1]
        span[span.searchsorted(count) :] -= count
        return pixel, span

    def fragments(self, pixel: Array, span: Array) -> Fragments:
        step = pixel.astype(np.float32)
        step -= self.marks[0].astype(np.float32).take(span, mode="wrap")
        fields = self.slopes.take(span, axis=1, mode="wrap")
        fields *= step
        fields += self.values.take(span, axis=1, mode="wrap")
        return Fragments(*fields)


class Ribbons:
    def __init__(self, spine: Array, half_width: Array, size: int) -> None:
        """`spine` is (n, k, 2) and `half_width` (n, k), in pixels of a square image."""
        count, points = half_width.shape
        # As complex numbers, with the centres of pixels at whole ones.
        middle = np.ascontiguousarray(spine - 0.5, float).view(complex)[..., 0]
        tangent = tangents_of(middle)
        aside = 1j * tangent * half_width
        sides = np.array([middle - aside, middle + aside])
        inward = _unit(sides[..., 1:] - sides[..., :-1]) * np.array([1j, -1j])[:, None, None]
        step = middle[:, 1:] - middle[:, :-1]
        # Squeezed a little, so that a pixel past either end cannot read a neighbour's colours.
        share = 0.98 / (points - 1)
        forward = step * (share / np.maximum(step.real**2 + step.imag**2, 1e-12))

        # Five functions ax + by + c of each quad: the fields of `Fragments`, and its two joints.
        gradient = np.array([*inward, forward, tangent[:, :-1], tangent[:, 1:]])
        zero = np.array([*sides[..., :-1], middle[:, :-1], middle[:, :-1], middle[:, 1:]])
        a, b = gradient.real + _LEVEL * (gradient.real == 0), gradient.imag
        lines = np.array([a, b, -(a * zero.real + b * zero.imag)])
        lines[2, 2] += share * np.arange(points - 1) + (0.01 + np.arange(count)[:, None])
        # Exactly opposite to the next quad's, so that no pixel falls between the two.
        lines[:, 4] *= -1

        outline = np.array([sides.real, sides.imag])
        low, high = outline.min(axis=1), outline.max(axis=1)
        low = np.floor(np.minimum(low[..., 1:], low[..., :-1])).clip(0, size).reshape(2, -1)
        high = np.ceil(np.maximum(high[..., 1:], high[..., :-1]) + 1).clip(0, size).reshape(2, -1)
        self._quads = np.vstack([lines.reshape(15, -1), low[0], high[0]], dtype=np.float32)
        self._top, self._bottom = low[1].astype(np.intp), high[1].astype(np.intp)
        self.size = size

    def spans(self, rows: slice) -> Spans:
        top = np.maximum(self._top, rows.start)
        heights = np.maximum(np.minimum(self._bottom, rows.stop) - top, 0)
        y = runs(top, heights).astype(np.float32)
        table = self._quads.repeat(heights, axis=1)
        slopes, values, (low, high) = table[:5], table[5:10], table[15:]
        values *= y
        values += table[10:15]

        first, last = self._within(values[3:], slopes[3:], 0, low, high)
        first, last = self._within(values[:2], slopes[:2], -0.5, first, last)
        np.maximum(last, first, out=last)
        inner, outer = self._within(values[:2], slopes[:2], 0.5, first, last)
        np.minimum(inner, last, out=inner)
        marks = np.array([first, inner, np.maximum(outer, inner), last])
        marks += (y - rows.start) * self.size
        return Spans(marks.astype(np.int32), values[:3] + slopes[:3] * first, slopes[:3].copy())

    def _within(
        self, values: Array, slopes: Array, least: float, first: Array, last: Array
    ) -> tuple[Array, Array]:
        """Narrows each row's `first` to `last` to where two lines are both over `least`."""
        crossing = least - values
        crossing /= slopes
        np.ceil(crossing, out=crossing).clip(0, self.size, out=crossing)
        # Products, since `where` branches.
        rises = (slopes > 0).astype(np.float32)
        starts = crossing * rises
        rises *= self.size
        crossing += rises
        return np.maximum(first, np.maximum(*starts)), np.minimum(last, np.minimum(*crossing))


def tangents_of(curves: Array) -> Array:
    """Unit directions along (n, k) complex curves, from the point before to the point after."""
    padded = np.concatenate([curves[:, :1], curves, curves[:, -1:]], axis=1)
    return _unit(padded[:, 2:] - padded[:, :-2])


def _between(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every index of these ranges, and the range that each is in."""
    counts = (ends - starts).astype(np.intp)
    which = np.arange(len(counts)).repeat(counts)
    indices = (ends - counts.cumsum()).take(which, mode="wrap")
    indices += np.arange(len(which))
    return indices, which


def _unit(vectors: Array) -> Array:
    lengths = np.sqrt(vectors.real**2 + vectors.imag**2)
    return vectors * (1 / (lengths + (lengths == 0)))
