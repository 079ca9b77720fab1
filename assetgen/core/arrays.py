"""Small NumPy helpers that every package shares."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]

BAND_PIXELS = 1 << 17

# Once glibc has freed a block this large it keeps smaller ones for reuse. Until then it hands each
# temporary back to the system, and every page of the next one faults.
np.empty(1 << 24, np.uint8)


def length(vectors: Array) -> Array:
    """A faster `np.linalg.norm` along the last axis."""
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))


def unit(vectors: Array) -> Array:
    """Normalises vectors along the last axis. Zero vectors stay zero."""
    lengths = length(vectors)[..., None]
    return vectors / np.where(lengths > 0, lengths, 1)


def cross(a: Array, b: Array) -> Array:
    """A faster `np.cross` along the last axis. Each component of the result is contiguous."""
    (x, y, z), (u, v, w) = ((each[..., 0], each[..., 1], each[..., 2]) for each in (a, b))
    planes = np.array([y * w - z * v, z * u - x * w, x * v - y * u])
    return planes.transpose(*range(1, planes.ndim), 0)


def extremes(values: Array) -> tuple[Array, Array]:
    """The least and the greatest in each row of an (n, 3) table, faster than `min` and `max`."""
    a, b, c = values.T
    return np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)


def planar(vectors: Array) -> Array:
    """The vectors as column-major float32, which NumPy broadcasts far faster."""
    return np.asfortranarray(vectors, np.float32)


def interleaved(planes: Array) -> Array:
    """(k, ...) planes as a contiguous (..., k) array, faster than a copy of their transpose."""
    result = np.empty((*planes.shape[1:], len(planes)), planes.dtype)
    for channel, plane in enumerate(planes):
        result[..., channel] = plane
    return result


def mix(start: Any, end: Any, amount: Any) -> Array:
    return start + (end - start) * amount


def smoothstep(low: float, high: float, values: ArrayLike) -> Array:
    """Eases from 0 at `low` to 1 at `high`, as GLSL's function of that name does."""
    t = ((np.asarray(values) - low) / (high - low)).clip(0, 1)
    # In place, since fresh memory costs a large image more than the arithmetic does.
    ease = t * -2
    ease += 3
    t *= t
    t *= ease
    return t


def wrapped(whole: Array, count: int) -> Array:
    """`whole % count` for integers, several times as fast."""
    return whole - whole // count * count


def first_at(layers: Array, values: Array) -> Array:
    """Which of (k, ...) `layers` first holds each value: a fast `argmin` or `argmax` of axis 0."""
    last = len(layers) - 1
    countdown = np.arange(last, -1, -1, dtype=np.min_scalar_type(last))
    found = (layers == values) * countdown.reshape(-1, *[1] * values.ndim)
    return last - found.max(axis=0).astype(np.intp)


def taken_in_runs(table: Array, columns: Array) -> Array:
    """`table.take(columns, axis=1)`, faster where the same column comes many times in a row."""
    edges = np.concatenate([[0], np.flatnonzero(columns[1:] != columns[:-1]) + 1, [len(columns)]])
    return table.take(columns[edges[:-1]], axis=1).repeat(edges[1:] - edges[:-1], axis=1)


def is_among(values: Array, ordered: Array) -> Array:
    """`np.isin` for a sorted array that is not empty, several times as fast."""
    return ordered.take(ordered.searchsorted(values), mode="clip") == values


def bands(height: int, width: int) -> Iterator[slice]:
    """Row ranges of an image, small enough that their temporaries stay in the CPU's cache."""
    rows = max(1, BAND_PIXELS // width)
    return (slice(top, min(top + rows, height)) for top in range(0, height, rows))


def batches(sizes: Array, limit: int = 1 << 15) -> Iterator[slice]:
    """Runs of items whose sizes add up to about `limit`."""
    starts = np.flatnonzero(np.diff((np.cumsum(sizes) - sizes) // limit, prepend=-1)).tolist()
    return map(slice, starts, [*starts[1:], len(sizes)])


def runs(starts: Array, counts: Array) -> Array:
    """`arange(start, start + count)` for each pair, end to end."""
    offsets = np.cumsum(counts, dtype=starts.dtype) - counts
    return np.repeat(starts - offsets, counts) + np.arange(counts.sum(), dtype=starts.dtype)
