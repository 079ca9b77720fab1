"""Shapes that ground is made of: swells, scattered things and ripples. All wrap round the tile.

Lengths are shares of the tile, so `size` changes only the resolution.
"""

from collections.abc import Callable

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import BAND_PIXELS, Array, bands
from assetgen.images.noise.fractal import noise

_BLUR_BAND = 32


def swell(rng: Random, name: str, size: int, frequency: int, octaves: int = 3) -> Array:
    """Smooth noise in -1..1."""
    field = noise(rng.child(name), size, frequency=frequency, octaves=octaves)
    field *= 2
    field -= 1
    return field


# A thing's height, 0 or less outside it, from its own x and y in -1..1 and its number in 0..1.
Profile = Callable[[Array, Array, Array], Array]


def scatter(
    rng: Random,
    size: int,
    count: int,
    radii: tuple[float, float],
    profile: Profile,
    pile: float = 0,
) -> tuple[Array, Array]:
    """The height of the topmost thing at each pixel, and that thing's number in 0..1.

    Things lie up to `pile` radii above the ground, so that they overlap and do not just merge.
    """
    things = rng.stream("things").random((6, count, 1, 1), np.float32)
    # From the largest down, so that each batch needs only a box that fits its own.
    x, y, turn, scale, number, lift = things[:, np.argsort(-things[3].ravel())]
    radius = radii[0] + (radii[1] - radii[0]) * scale**2
    cos, sin = (wave(turn * 2 * np.pi) / (radius * size) for wave in (np.cos, np.sin))
    # The height goes in the high bits and the number in the low ones: one maximum finds both.
    top: Array = np.zeros(size * size, np.int32)
    unit = radii[1] * (1 + pile) / 2**21
    these = slice(0)
    while these.stop < count:
        reach = int(radius[these.stop].item() * size + 1)
        steps = np.arange(-reach, reach + 1, dtype=np.int32)
        these = slice(these.stop, these.stop + max(1, BAND_PIXELS // 4 // len(steps) ** 2))
        column = (x[these] * size).astype(np.int32) + steps
        row = (y[these] * size).astype(np.int32) + steps[:, None]
        dx = column.astype(np.float32) + 0.5 - x[these] * size
        dy = row.astype(np.float32) + 0.5 - y[these] * size
        along, across = dx * cos[these] + dy * sin[these], dy * cos[these] - dx * sin[these]
        height = profile(along, across, number[these]).clip(0, np.inf)
        steps_up = ((height + lift[these] * pile) * radius[these] / unit).astype(np.int32)
        packed = (steps_up << 8 | (number[these] * 255).astype(np.int32)) * (height > 0)
        pixels = (row % size * size).astype(np.intp) + (column % size).astype(np.intp)
        np.maximum.at(top, pixels.ravel(), packed.ravel())
    top, (height, number) = top.reshape(size, size), np.empty((2, size, size), np.float32)
    for rows in bands(size, size * 4):
        np.multiply((top[rows] >> 8).astype(np.float32), unit, out=height[rows])
        np.divide((top[rows] & 255).astype(np.float32), 255, out=number[rows])
    return height, number


def ripples(rng: Random, size: int, count: int, wander: float) -> tuple[Array, Array]:
    """About `count` crests that wander and fork: the phase in 0..1, and a strength in 0..1.

    The phase is that of a narrow band of waves. Crests fork where the waves cancel out, and the
    strength falls to zero there.
    """
    down, across = np.mgrid[-3:4, -6:7]
    draw = rng.stream("ripples").normal(size=(2, *down.shape))
    weights = (draw[0] + 1j * draw[1]) * np.exp(-((down / 2) ** 2) - (across / 3.5) ** 2)
    weights *= wander / np.linalg.norm(weights)
    weights[3, 6] = 1
    turns = 2j * np.pi * (np.arange(size) + 0.5) / size
    rows = np.exp(np.outer(turns, down[:, 0] + count)) @ weights
    columns = np.exp(np.outer(across[0] + count // 4, turns))
    wave = rows.astype(np.complex64) @ columns.astype(np.complex64)
    return np.angle(wave) / (2 * np.pi) + 0.5, np.tanh(np.abs(wave) ** 2 * 4)


def blurred(field: Array, radius: float) -> Array:
    """Blurs a tile with two box filters along each axis."""
    reach = round(radius * len(field))
    if not reach:
        return field
    width = 2 * reach + 1
    steps = np.arange(_BLUR_BAND + 4 * reach) - np.arange(_BLUR_BAND)[:, None] - 2 * reach
    weights = (np.maximum(width - np.abs(steps), 0) / width**2).astype(field.dtype)
    # As products of matrices, which are several times as fast as running sums.
    for _ in "yx":
        turned = np.empty(field.shape[::-1], field.dtype)
        for left in range(0, len(turned), _BLUR_BAND):
            count = min(_BLUR_BAND, len(turned) - left)
            low, high = left - 2 * reach, left + count + 2 * reach
            inside = low >= 0 and high <= len(turned)
            some = field[:, low:high] if inside else field.take(range(low, high), 1, mode="wrap")
            np.matmul(weights[:count, : high - low], some.T, out=turned[left : left + count])
        field = turned
    return field


def doubled(field: Array) -> Array:
    """A tile at twice the size, by linear interpolation."""
    for axis in (1, 0):
        shape = [*field.shape]
        shape.insert(axis + 1, 2)
        larger, far, near = np.empty(shape, field.dtype), field * 0.25, field * 0.75
        for half, step in zip(np.moveaxis(larger, axis + 1, 0), (1, -1), strict=True):
            np.add(near, np.roll(far, step, axis), out=half)
        field = larger.reshape(len(field) * (2 - axis), -1)
    return field


def relief(height: Array, radius: float) -> Array:
    """A curvature map: towards 1 on ridges and -1 in hollows of about that radius."""
    rise = height - blurred(height, radius)
    # A blur keeps the mean, so that of the rise is 0.
    deviation = np.sqrt(np.einsum("ij,ij->i", rise, rise).mean() / rise.shape[1])
    rise /= 2 * deviation + 1e-9
    return np.tanh(rise, out=rise)
