"""Which triangle covers each pixel, for triangles in UV space or any other flat projection."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import BAND_PIXELS, Array, bands, runs


@dataclass(frozen=True, eq=False)
class Fragments:
    """Pixel centres that lie inside triangles."""

    pixel: Array
    """(n,) row * width + column."""
    triangle: Array
    """(n,)"""
    weights: Array
    """(2, n) the shares of each triangle's second and third corner."""

    def __len__(self) -> int:
        return len(self.pixel)

    def among(self, chosen: Array | slice) -> "Fragments":
        return Fragments(self.pixel[chosen], self.triangle[chosen], self.weights[:, chosen])

    def interpolated(self, corners: Array) -> Array:
        """(k, n) from (triangles, 3, k) values at the corners."""
        low, high = self.triangle[0], self.triangle[-1] + 1
        first, second, third = corners[low:high].astype(np.float32).transpose(1, 2, 0)
        counts = np.diff(self.triangle.searchsorted(np.arange(low, high + 1)))
        values = first.repeat(counts, axis=1)
        values += (second - first).repeat(counts, axis=1) * self.weights[0]
        values += (third - first).repeat(counts, axis=1) * self.weights[1]
        return values


def signed_areas(corners: Array) -> Array:
    """Of (triangles, 3, 2) corners."""
    (ax, ay), (bx, by) = (corners[:, 1:] - corners[:, :1]).transpose(1, 2, 0).astype(np.float64)
    return (ax * by - ay * bx) / 2


def rasterise(corners: Array, width: int, height: int) -> Iterator[Fragments]:
    """Fragments of (triangles, 3, 2) corners, in triangle order and in batches of bounded size.

    The image spans 0 to 1, and the rest is clipped. Either winding counts. A pixel on an edge that
    two triangles share goes to exactly one. For a depth test, interpolate depth and keep the least.
    """
    for some in bands(len(corners), 12):
        yield from _fragments(corners[some], some.start, width, height)


def _fragments(corners: Array, first: int, width: int, height: int) -> Iterator[Fragments]:
    """`first` is the number of the first of these triangles."""
    # (corner, axis, triangle), as given and from the top down.
    given = corners.transpose(1, 2, 0).astype(np.float64, order="C")
    given *= ((width,), (height,))
    given -= 0.5
    ordered = given.copy()
    for upper, lower in ((0, 1), (1, 2), (0, 1)):
        pair = ordered[upper : lower + 1]
        pair[:] = np.where(pair[0, 1] > pair[1, 1], pair[::-1], pair)
    top, bottom = np.ceil(ordered[::2, 1]).clip(0, height).astype(np.int64)
    rows = (bottom - top) * (signed_areas(given.transpose(2, 0, 1)) != 0)
    for some in batches(rows):
        triangle = np.arange(first + some.start, first + some.stop).repeat(rows[some])
        row = runs(top[some], rows[some])
        crossings = _crossings(ordered[..., some].repeat(rows[some], axis=2), row)
        left, right = np.ceil(crossings).clip(0, width).astype(np.int64)
        lengths = right - left
        start, step = _weights(given[..., some].repeat(rows[some], axis=2), left, row)
        for spans in batches(lengths):
            counts = lengths[spans]
            along = runs(np.zeros_like(counts), counts)
            weights = step[:, spans].repeat(counts, axis=1) * along.astype(np.float32)
            yield Fragments(
                (row[spans] * width + left[spans]).repeat(counts) + along,
                triangle[spans].repeat(counts),
                weights + start[:, spans].repeat(counts, axis=1),
            )


def batches(counts: Array) -> Iterator[slice]:
    """Ranges whose counts sum to something small, but not to 0."""
    totals, limit = np.cumsum(counts), BAND_PIXELS // 4
    cuts = np.searchsorted(totals, np.arange(0, totals[-1], limit), side="right")
    edges = np.unique([*cuts, len(counts)]).tolist()
    return map(slice, edges, edges[1:])


def _crossings(ordered: Array, row: Array) -> Array:
    """(2, n) where each row enters and leaves its triangle."""
    top, middle, bottom = ordered

    # Always from the upper end, so that both owners of an edge round it the same way.
    def cross(upper: Array, lower: Array) -> Array:
        return upper[0] + (row - upper[1]) * (lower[0] - upper[0]) / (lower[1] - upper[1])

    above = row < middle[1]
    short = cross(np.where(above, top, middle), np.where(above, middle, bottom))
    long = cross(top, bottom)
    return np.array([np.minimum(long, short), np.maximum(long, short)])


def _weights(points: Array, column: Array, row: Array) -> tuple[Array, Array]:
    """Barycentric weights at a pixel, and their change for each pixel to the right."""
    (ax, ay), (bx, by) = points[1:] - points[:1]
    x, y, twice = column - points[0, 0], row - points[0, 1], ax * by - ay * bx
    start, step = np.array([x * by - y * bx, ax * y - ay * x]), np.array([by, -ay])
    return (start / twice).astype(np.float32), (step / twice).astype(np.float32)
