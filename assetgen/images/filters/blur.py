"""Blurs and enlarges square tiles, which wrap round. Lengths are shares of the tile."""

from collections.abc import Callable

import numpy as np

from assetgen.core.arrays import Array, bands

_BLOCK_ROWS = 16


def blurred(field: Array, radius: float) -> Array:
    """Blurs as two box filters along each axis do. A wide blur works on a smaller tile."""
    reach = round(radius * len(field))
    if not reach:
        return field.copy()
    step = max(each for each in range(1, max(reach * 2 // 3, 1) + 1) if len(field) % each == 0)
    # Enlarging blurs too, so the boxes are narrower by as much.
    width = ((2 * reach + 1) ** 2 - 2 * step**2 * (step > 1)) ** 0.5

    def shrunk(rows: Array) -> Array:
        return _filtered(rows, len(rows) // step, width, lambda t: 1 - t)

    def enlarged(rows: Array) -> Array:
        return _filtered(rows, len(field), 2, _cubic_spline)

    if step == 1:
        return shrunk(shrunk(field.T).T)
    return enlarged(enlarged(shrunk(shrunk(field).T)).T)


def doubled(field: Array) -> Array:
    """A tile at twice the size, by linear interpolation."""
    for _ in "xy":
        field = _filtered(field.T, 2 * len(field.T), 1, lambda t: 1 - t)
    return field


def relief(height: Array, radius: float) -> Array:
    """A curvature map: towards 1 on ridges and -1 in hollows of about that radius."""
    rise = blurred(height, radius)
    pieces, squares = [*bands(*height.shape)], 0.0
    for rows in pieces:
        some = np.subtract(height[rows], rise[rows], out=rise[rows]).ravel()
        squares += float(some @ some)
    # A blur keeps the mean, so that of the rise is 0.
    gain = 1 / (2 * (squares / rise.size) ** 0.5 + 1e-9)
    for rows in reversed(pieces):
        np.tanh(rise[rows] * gain, out=rise[rows])
    return rise


def _cubic_spline(t: Array) -> Array:
    return (1 - t) ** 3 - 4 * np.maximum(0.5 - t, 0) ** 3


def _filtered(field: Array, count: int, reach: float, kernel: Callable[[Array], Array]) -> Array:
    """`count` rows, each a mean of the field's within `reach`. One count divides the other.

    `kernel` gives a row's weight from its distance, which is 1 at `reach`.
    """
    total = len(field)
    stride = max(_BLOCK_ROWS * total // count, 1)
    block, margin = stride * count // total, int(reach + 0.5)
    centres = (np.arange(block) + 0.5) * total / count - 0.5
    distances = np.abs(np.arange(-margin, stride + margin) - centres[:, None])
    weights = kernel(np.minimum(distances / reach, 1))
    weights = (weights / weights.sum(axis=1, keepdims=True)).astype(field.dtype)
    result = np.empty((count, field.shape[1]), field.dtype)
    # As products of matrices, which are several times as fast as running sums.
    for top in range(0, count, block):
        low = top // block * stride - margin
        high, rows = low + weights.shape[1], result[top : top + block]
        some = (
            field[low:high] if low >= 0 and high <= total else field[np.arange(low, high) % total]
        )
        np.matmul(weights[: len(rows)], some, out=rows)
    return result
