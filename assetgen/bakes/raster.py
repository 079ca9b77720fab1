"""Which triangle covers each pixel, for triangles in UV space or any other flat projection."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assetgen.core.arrays import BAND_PIXELS, Array, bands, runs

_MOST = BAND_PIXELS // 4


@dataclass(frozen=True, eq=False)
class Fragments:
    """Pixel centres that lie inside triangles, in spans along the rows."""

    pixel: Array
    """(n,) row * width + column."""
    _owner: Array
    """(spans,) the triangle of each."""
    _counts: Array
    _origin: Array
    """(spans,) the pixel at which each began before any were left out."""
    _start: Array
    """(2, spans) the shares of the triangle's second and third corner there."""
    _step: Array
    """Their change for each pixel to the right."""

    def __len__(self) -> int:
        return len(self.pixel)

    @cached_property
    def triangle(self) -> Array:
        """(n,)"""
        return self._owner.repeat(self._counts)

    def among(self, chosen: Array) -> "Fragments":
        """Those with these numbers, which are in order. There must be some."""
        counts = np.diff(chosen.searchsorted(self._counts.cumsum()), prepend=0)
        kept = np.flatnonzero(counts > 0)
        spans = self._owner, counts, self._origin, self._start, self._step
        return Fragments(self.pixel.take(chosen), *(each[..., kept] for each in spans))

    def interpolated(self, corners: Array) -> Array:
        """(k, n) from (triangles, 3, k) values at the corners."""
        low, high = self._owner[0], self._owner[-1] + 1
        own = corners[low:high].transpose(1, 2, 0).astype(np.float32, order="C")
        first, second, third = own.take(self._owner - low, axis=2, mode="wrap")
        second -= first
        third -= first
        first += second * self._start[0]
        first += third * self._start[1]
        values = (second * self._step[0] + third * self._step[1]).repeat(self._counts, axis=1)
        values *= (self.pixel - self._origin.repeat(self._counts)).astype(np.float32)
        values += first.repeat(self._counts, axis=1)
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
    top, middle, bottom = given
    top, middle = _by_height(top, middle)
    middle, bottom = _by_height(middle, bottom)
    top, middle = _by_height(top, middle)
    (ax, ay), (bx, by) = given[1:] - given[:1]
    twice = ax * by - ay * bx
    ends = np.ceil([top[1], middle[1], bottom[1]]).clip(0, height).astype(np.intp)
    # Each triangle has an upper and a lower half, between its long edge and a short one.
    firsts, rows = ends[:2].T.ravel(), ((ends[1:] - ends[:2]) * (twice != 0)).T.ravel()
    long = _edge(top, bottom)
    short = np.stack([_edge(top, middle), _edge(middle, bottom)], axis=2).reshape(3, -1)
    gradients = np.array([by, -ay, -bx, ax]) / np.where(twice == 0, 1, twice)
    for some in batches(rows, _MOST // 2):
        half, row = (
            np.arange(some.start, some.stop).repeat(rows[some]),
            runs(firsts[some], rows[some]),
        )
        level, owner = row.astype(np.float64), half >> 1
        edges = long.take(owner, 1, mode="wrap"), short.take(half, 1, mode="wrap")
        one, other = (np.ceil(x + (level - y) * slope).clip(0, width) for x, y, slope in edges)
        left, lengths = np.minimum(one, other), np.abs(one - other).astype(np.intp)
        across, down = gradients.take(owner, 1, mode="wrap").reshape(2, 2, -1)
        x, y = given[0].take(owner, 1, mode="wrap")
        start = (across * (left - x) + down * (level - y)).astype(np.float32)
        origin, step = row * width + left.astype(np.intp), across.astype(np.float32)
        for spans in batches(lengths):
            at, counts = origin[spans], lengths[spans]
            pixel, triangle = runs(at, counts), owner[spans] + first
            yield Fragments(pixel, triangle, counts, at, start[:, spans], step[:, spans])


def along_lines(starts: Array, spans: Array, counts: Array) -> Iterator[tuple[Array, Array]]:
    """Batches of `counts` even steps along each line: the line of each, and (3, n) points."""
    for some in batches(counts) if len(counts) else ():
        own = counts[some]
        along = runs(np.zeros_like(own), own) / own.repeat(own)
        start, span = (each[some].T.repeat(own, axis=1) for each in (starts, spans))
        yield np.arange(some.start, some.stop).repeat(own), start + span * along


def batches(counts: Array, limit: int = _MOST) -> Iterator[slice]:
    """Ranges whose counts sum to about `limit`, but never to 0."""
    totals = np.cumsum(counts)
    cuts = np.searchsorted(totals, np.arange(0, totals[-1], limit), side="right")
    edges = sorted({*cuts.tolist(), len(counts)})
    return map(slice, edges, edges[1:])


def joined(pieces: Iterable[Sequence[Array]], least: int = _MOST // 2) -> Iterator[Sequence[Array]]:
    """Batches of columns, with the small ones put together. The first array's length counts."""
    waiting: list[Sequence[Array]] = []
    for piece in pieces:
        if len(piece[0]) >= least:
            yield piece
            continue
        waiting.append(piece)
        if sum(len(each[0]) for each in waiting) >= least:
            yield [np.concatenate(each, axis=-1) for each in zip(*waiting, strict=True)]
            waiting = []
    if any(len(each[0]) for each in waiting):
        yield [np.concatenate(each, axis=-1) for each in zip(*waiting, strict=True)]


def _by_height(one: Array, other: Array) -> tuple[Array, Array]:
    swap = one[1] > other[1]
    return np.where(swap, other, one), np.where(swap, one, other)


def _edge(upper: Array, lower: Array) -> Array:
    """X, Y and slope. Always from the upper end, so that both owners round it the same way."""
    run, rise = lower - upper
    return np.array([*upper, run / (rise + (rise == 0))])
