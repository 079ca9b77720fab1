"""Shapes that ground is made of: swells, scattered things and ripples. All wrap round the tile.

Lengths are shares of the tile, so `size` changes only the resolution. The classes stand for whole
tiles, but compute only the rows that they are asked for, which then stay in the CPU's cache.
"""

from collections.abc import Callable, Iterator

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import BAND_PIXELS, Array, bands
from assetgen.images.noise.fractal import octaves_of
from assetgen.images.noise.lattice import BAND_ROWS, perlin_factors

# About so many of a scatter's things have shapes of their own, and the rest repeat those.
_SHAPES = 64
# Under this radius, in pixels, it would show that a copy is up to half a pixel from its place.
_LEAST_STAMPED = 3
_NUMBER_BITS = 255
_SAMPLES_PER_CELL = 8


def strips(size: int) -> Iterator[slice]:
    """Row ranges of a tile, small enough for a long formula to work in the CPU's cache."""
    rows = 1 << max(BAND_PIXELS // 4 // size, 16).bit_length() - 1
    return (slice(top, min(top + rows, size)) for top in range(0, size, rows))


class Swell:
    """Smooth noise with a mean of 0, from about `-reach` to `reach`."""

    def __init__(
        self, rng: Random, name: str, size: int, frequency: int, octaves: int = 3, reach: float = 1
    ) -> None:
        self._size = size
        sections = [*perlin_factors(octaves_of(rng.child(name), size, frequency, octaves), size)]
        step = min(max(size // (frequency * _SAMPLES_PER_CELL), 1), 4)
        sample = np.concatenate(
            [
                weights[:, ::step] @ np.ascontiguousarray(table[:, ::step]).take(lines, axis=0)
                for weights, lines, table in sections
            ]
        ).reshape(-1, -(-size // step))[: size // step]
        mean = sample.mean()
        gain = np.float32(reach / max(sample.max() - mean, mean - sample.min(), 1e-6))
        self._mean = mean * gain
        self._bands = [
            (*band, table)
            for weights, lines, table in sections
            for band in zip(weights * gain, lines, strict=True)
        ]

    def __getitem__(self, rows: slice) -> Array:
        start, stop, _ = rows.indices(self._size)
        field = np.empty((stop - start, self._size), np.float32)
        for band in range(start // BAND_ROWS, -(-stop // BAND_ROWS)):
            (weights, lines, table), top = self._bands[band], band * BAND_ROWS
            some = field[max(top - start, 0) : top + BAND_ROWS - start]
            np.matmul(weights[max(start - top, 0) : stop - top], table.take(lines, 0), out=some)
            some -= self._mean
        return field


def swell(rng: Random, name: str, size: int, frequency: int, octaves: int = 3) -> Array:
    """A whole tile of smooth noise in about -1..1."""
    return Swell(rng, name, size, frequency, octaves)[:]


class Ripples:
    """About `count` crests that wander and fork: the phase in turns, and a strength in 0..1.

    The phase is that of a narrow band of waves. Crests fork where the waves cancel out, and the
    strength falls to zero there.
    """

    def __init__(self, rng: Random, size: int, count: int, wander: float) -> None:
        down, across = np.mgrid[-3:4, -6:7]
        draw = rng.stream("ripples").normal(size=(2, *down.shape))
        weights = (draw[0] + 1j * draw[1]) * np.exp(-((down / 2) ** 2) - (across / 3.5) ** 2)
        weights *= wander / np.linalg.norm(weights)
        weights[3, 6] = 1

        def waves(counts: Array) -> Array:
            angles = np.outer(counts, 2 * np.pi * (np.arange(size) + 0.5) / size).astype("f4")
            return np.cos(angles) + 1j * np.sin(angles)

        rows = waves(down[:, 0] + count).T
        columns = weights.astype(np.complex64) @ waves(across[0] + count // 4)
        # As real matrices, so that the wave's two parts come out contiguous.
        self._rows = np.block([[[rows.real, -rows.imag]], [[rows.imag, rows.real]]])
        self._columns = np.vstack([columns.real, columns.imag])

    def __getitem__(self, rows: slice) -> tuple[Array, Array]:
        x, y = self._rows[:, rows] @ self._columns
        return np.arctan2(y, x) * (0.5 / np.pi) + 0.5, np.tanh((x * x + y * y) * 4)


# A thing's height, 0 or less outside it, from its own x and y in -1..1 and a number in 0..1.
Profile = Callable[[Array, Array, Array], Array]


def scatter(
    rng: Random,
    size: int,
    count: int,
    radii: tuple[float, float],
    profile: Profile,
    pile: float = 0,
) -> Array:
    """The height of the topmost thing at each pixel. `numbers_in` tells the things apart.

    Things lie up to `pile` radii above the ground, so that they overlap and do not just merge.
    """
    things = rng.stream("things").random((6, count), np.float32)
    copies = max(count // _SHAPES, 1)
    # From the largest down, so that each batch of shapes needs only a box that fits its own.
    order = np.argsort(-things[3], kind="stable")[: count // copies * copies]
    things = things[:, order.reshape(-1, copies).T]
    # The copies in a column have one turn, one scale, and one number for the profile.
    things = np.concatenate([things, things[4:5]])
    things[[2, 3, 6]] = things[[2, 3, 6], copies // 2, None]
    if radii[0] * size < _LEAST_STAMPED:
        things, copies = things.swapaxes(1, 2).reshape(7, 1, -1), 1
    x, y, turn, scale, number, lift, form = things
    radius = radii[0] + (radii[1] - radii[0]) * scale[0] ** 2
    cos, sin = (wave(turn[0] * 2 * np.pi) / (radius * size) for wave in (np.cos, np.sin))
    # Copies lie a whole number of pixels apart, so that one stamp serves them all.
    places = np.array([x, y]) * size
    within = places[:, 0] % 1
    margin = int(radius[0] * size + 1)
    column, row = (np.rint(places - within[:, None]).astype(np.intp) - margin) % size
    side = size + 2 * margin
    centres = (row + margin) * side + column + margin
    shapes = np.array([*within, cos, sin, form[0], radius])[..., None, None]
    lift, number = lift * pile * radius, (number * _NUMBER_BITS).astype(np.int32)
    # Floats above 0 are in the order of their bits, so one maximum finds a height and its number.
    top: Array = np.zeros(side * side, np.int32)
    these = slice(0)
    while these.stop < len(radius):
        reach = int(radius[these.stop] * size + 1)
        these = slice(these.stop, these.stop + max(1, BAND_PIXELS // 4 // (2 * reach + 1) ** 2))
        heights, offsets, counts = _stamps(profile, shapes[:, these], reach, side)
        for some in bands(copies, 4 * len(heights) or 1):
            packed = (lift[some, these].repeat(counts, axis=1) + heights).view(np.int32)
            packed &= ~_NUMBER_BITS
            packed |= number[some, these].repeat(counts, axis=1)
            pixels = centres[some, these].repeat(counts, axis=1)
            pixels += offsets
            np.maximum.at(top, pixels.ravel(), packed.ravel())
    top = top.reshape(side, side)
    for turned in (top, top.T):
        np.maximum(turned[: 2 * margin], turned[size:], out=turned[: 2 * margin])
    return top[:size, :size].view(np.float32)


def _stamps(profile: Profile, shapes: Array, reach: int, side: int) -> tuple[Array, Array, Array]:
    """The heights inside some shapes, their offsets in rows of `side`, and each shape's count."""
    x, y, cos, sin, number, radius = shapes
    steps = np.arange(-reach, reach + 1)
    dx, dy = steps.astype(np.float32) + 0.5 - x, steps.astype(np.float32)[:, None] + 0.5 - y
    heights = profile(dx * cos + dy * sin, dy * cos - dx * sin, number) * radius
    inside = np.flatnonzero(heights > 0)
    offsets = np.tile((steps[:, None] * side + steps).ravel(), len(heights))
    counts = np.diff(inside.searchsorted(np.arange(len(heights) + 1) * len(steps) ** 2))
    return heights.take(inside), offsets.take(inside), counts


def numbers_in(heights: Array) -> Array:
    """Each scattered thing's own number in 0..1, which the lowest bits of its heights hold."""
    return (heights.view(np.int32) & _NUMBER_BITS).astype(np.float32) / _NUMBER_BITS
