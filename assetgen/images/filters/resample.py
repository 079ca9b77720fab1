"""Resizes a 2D array with cubic interpolation."""

import numpy as np

from assetgen.core.arrays import Array, bands


def resample(field: Array, shape: tuple[int, int]) -> Array:
    """Resizes `field` to `shape` as float32, with cubic interpolation. Corners stay in place."""
    return Resampled(field, shape)[:]


class Resampled:
    """What `resample` gives, for whichever rows are asked for, so that it is never held whole."""

    def __init__(self, field: Array, shape: tuple[int, int]) -> None:
        field = field.astype(np.float32, copy=False)
        self._down = None if len(field) == shape[0] else _taps(len(field), shape[0])
        if field.shape[1] != shape[1]:
            before, weights = _taps(field.shape[1], shape[1])
            narrow, field = field, np.empty((len(field), shape[1]), np.float32)
            for rows in bands(len(field), 2 * shape[1]):
                _summed(_extended(narrow[rows].T).T, before, weights, 1, field[rows])
        self._wide = np.ascontiguousarray(_extended(field) if self._down else field)

    def __getitem__(self, rows: slice) -> Array:
        if not self._down:
            return self._wide[rows].copy()
        before, weights = self._down[0][rows], self._down[1][:, rows, None]
        result = np.empty((len(before), self._wide.shape[1]), np.float32)
        for some in bands(len(result), 4 * result.shape[1]):
            _summed(self._wide, before[some], weights[:, some], 0, result[some])
        return result


def _taps(given: int, count: int) -> tuple[Array, Array]:
    """Catmull-Rom: the first of each new sample's four, and their (4, count) weights."""
    at = np.linspace(0, given - 1, count)
    before = at.astype(int)
    t = (at - before).astype(np.float32)
    s = 1 - t
    weights = (-t * s * s / 2, s + t * s * (1 - 1.5 * t), t + t * s * (1 - 1.5 * s), -s * t * t / 2)
    return before, np.array(weights)


def _extended(field: Array) -> Array:
    """With one more row before and two after, which carry the ends on along their curves."""
    padded = np.empty_like(field, shape=(len(field) + 3, field.shape[1]))
    padded[1:-2] = field
    inward = min(1, len(field) - 1)
    padded[0], padded[-2] = 2 * field[0] - field[inward], 2 * field[-1] - field[-1 - inward]
    if len(field) > 2:
        padded[0] += field[0] - 2 * field[1] + field[2]
        padded[-2] += field[-1] - 2 * field[-2] + field[-3]
    # Only the last sample reaches so far, and with no weight.
    padded[-1] = 0
    return padded


def _summed(padded: Array, before: Array, weights: Array, axis: int, out: Array) -> None:
    np.multiply(padded.take(before, axis, mode="wrap"), weights[0], out=out)
    for offset in (1, 2, 3):
        term = padded.take(before + offset, axis, mode="wrap")
        term *= weights[offset]
        out += term
