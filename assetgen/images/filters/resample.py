"""Resizes a 2D array with cubic interpolation."""

import numpy as np

from assetgen.core.arrays import Array, bands


def resample(field: Array, shape: tuple[int, int]) -> Array:
    """Resizes `field` to `shape` as float32, with cubic interpolation. Corners stay in place."""
    across = _rows(np.ascontiguousarray(field.T), shape[1])
    return _rows(np.ascontiguousarray(across.T), shape[0])


def _rows(field: Array, count: int) -> Array:
    """Catmull-Rom, with the ends carried on along their curves."""
    field = field.astype(np.float32, copy=False)
    if len(field) == count:
        return field
    at = np.linspace(0, len(field) - 1, count)
    before = at.astype(int)
    t = (at - before).astype(np.float32)[:, None]
    s = 1 - t
    weights = (-t * s * s / 2, s + t * s * (1 - 1.5 * t), t + t * s * (1 - 1.5 * s), -s * t * t / 2)
    padded = np.pad(field, ((1, 2), (0, 0)), "reflect", reflect_type="odd")
    if len(field) > 2:
        padded[0] += field[0] - 2 * field[1] + field[2]
        padded[-2] += field[-1] - 2 * field[-2] + field[-3]
    result = np.empty((count, field.shape[1]), np.float32)
    for rows in bands(count, 4 * field.shape[1]):
        total = padded[before[rows]] * weights[0][rows]
        for offset in (1, 2, 3):
            total += padded[before[rows] + offset] * weights[offset][rows]
        result[rows] = total
    return result
