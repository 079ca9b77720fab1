"""Where rain goes on a grid of heights: streams, catchments and lakes.

Each cell drains to one other, so the cells form trees. A sum along a tree takes one pass for each
doubling of its depth, as every pass lets each cell look twice as far downstream.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array, bands, first_at, mix, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.images.filters.resample import resample

_STEPS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])
_LENGTHS = np.hypot(*_STEPS.T).astype(np.float32)
# Shares of the whole ground that drain through the faintest rill, a valley's stream, and a river.
_RILL, _STREAM, _RIVER = 1e-4, 4e-3, 0.05


@dataclass(frozen=True, eq=False)
class Drainage:
    """How water runs off a heightfield. Cells are numbered row by row from -Z."""

    heights: Array
    step: float
    """Metres between cells."""
    receivers: Array
    """The cell that each drains to. An outlet names itself, and a hollow the cell past its brim."""
    water_level: Array
    """The heights with every hollow filled to its brim. Lakes are where it is the higher."""

    @cached_property
    def catchment(self) -> Array:
        """Square metres that drain through each cell."""
        cells = np.arange(self.receivers.size)
        # Past an outlet is one more cell, which swallows what it is sent.
        onward = np.where(self.receivers == cells, len(cells), self.receivers)
        carried: Array = np.ones(len(cells))
        total = carried.copy()
        # Each pass drops the cells that nothing more can reach, which soon leaves only streams.
        while len(onward):
            inflow = np.bincount(onward, carried, len(onward) + 1)[:-1]
            fed = np.flatnonzero(inflow > 0)
            numbers = np.full(len(onward) + 1, len(fed))
            numbers[fed] = np.arange(len(fed))
            cells, carried, onward = cells[fed], inflow[fed], numbers[onward[fed]]
            carried += np.bincount(onward, carried, len(fed) + 1)[:-1]
            total[cells] += carried
            onward = np.append(onward, len(fed)).take(onward)
        return (total * self.step**2).astype(np.float32).reshape(self.heights.shape)

    @cached_property
    def flow(self) -> Array:
        """A mask of running water: 0 on ridges, about 0.6 in a stream and 1 in a river."""
        return (np.log(self._share / _RILL) / float(np.log(_RIVER / _RILL))).clip(0, 1)

    @cached_property
    def above_stream(self) -> Array:
        """Metres from each cell down to the stream that it drains to."""
        own = np.arange(self.receivers.size)
        stream = _ends(np.where(self._share.ravel() > _STREAM, own, self.receivers))
        drop = self.heights - self.heights.take(stream).reshape(self.heights.shape)
        fed = self._share.take(stream).reshape(drop.shape) > _STREAM
        return np.where(fed, drop.clip(0), np.ptp(self.heights))

    @cached_property
    def sediment(self) -> Array:
        """A mask of valley floors: 1 on level ground that a stream could flood."""
        low = smoothstep(0.03 * float(np.ptp(self.heights)) + 1e-6, 0, self.above_stream)
        return softened(low * smoothstep(0.45, 0.12, self.slope), 160)

    @cached_property
    def slope(self) -> Array:
        """Rise over run."""
        return np.hypot(*np.gradient(self.heights, self.step))

    def course(self, start: tuple[float, float] | None = None) -> Array:
        """(n, 3) points from `start`, an X and Z, down to an outlet. Y never rises.

        Without a start it is the main stream. Across a lake, Y is the lake's level.
        """
        rows, columns = self.heights.shape
        middle = np.array([columns - 1, rows - 1]) / 2
        if start is None:
            cell = self._main_source()
        else:
            column, row = np.rint(np.divide(start, self.step) + middle)
            if not (0 <= column < columns and 0 <= row < rows):
                raise AssetgenError(f"A stream cannot start at {start}, which is off the ground.")
            cell = int(row * columns + column)
        cells = [cell]
        while (cell := int(self.receivers[cell])) != cells[-1]:
            cells.append(cell)
        x, z = ((np.c_[np.divmod(cells, columns)[::-1]] - middle) * self.step).T
        return np.c_[x, self.water_level.take(cells), z]

    def downstream(self, own: Array, passed: Array) -> Array:
        """Solves `value = own + passed * the receiver's value`. At outlets, `passed` must be 0."""
        value, passed = own.flatten(), passed.flatten()
        reached, moving = self.receivers.copy(), np.flatnonzero(passed != 0)
        while len(moving):
            ahead, share = reached.take(moving), passed.take(moving)
            value[moving] += share * value.take(ahead)
            share *= passed.take(ahead)
            # Also stops before the products become subnormal, which is slow.
            going = share >= 1e-7
            passed[moving], reached[moving] = share * going, reached.take(ahead)
            moving = moving[going]
        return value.reshape(own.shape)

    @cached_property
    def _share(self) -> Array:
        return self.catchment / (self.heights.size * self.step**2)

    def _main_source(self) -> int:
        """The head of the stream along which the most water travels furthest."""
        flowing = self.receivers != np.arange(self.receivers.size)
        carried = self.downstream(np.sqrt(self._share).ravel() * flowing, flowing.astype("f4"))
        return int(
            np.argmax(carried * (self._share.ravel() >= min(_STREAM / 4, self._share.max())))
        )


def drainage(heights: ArrayLike, width: float, sea_level: float | None = None) -> Drainage:
    """The drainage of a heightfield `width` metres along X.

    Water leaves over the rim, and wherever the ground is below `sea_level`.
    """
    return routed(grid_of(heights, width), width, sea_level)


def grid_of(heights: ArrayLike, width: float) -> Array:
    grid = np.ascontiguousarray(heights, np.float32)
    if grid.ndim != 2 or min(grid.shape) < 2 or not width > 0 or not np.isfinite(grid).all():
        raise AssetgenError("Ground needs 2 x 2 finite heights or more, and a width above 0.")
    return grid


def routed(
    heights: Array,
    width: float,
    sea_level: float | None,
    chance: "np.random.Generator | None" = None,
) -> Drainage:
    """With `chance`, water picks among the steeper ways down, so it does not follow the grid."""
    receivers = _steepest(heights, chance)
    own = np.arange(heights.size)
    outlets = np.ones(heights.shape, bool)
    outlets[1:-1, 1:-1] = False
    outlets = outlets.ravel() & (receivers == own)
    if sea_level is not None:
        outlets |= heights.ravel() < sea_level
    receivers[outlets] = own[outlets]
    level = heights.copy()
    if len(pits := np.flatnonzero((receivers == own) & ~outlets)):
        numbers = np.zeros(heights.size, np.int32)
        numbers[pits] = np.arange(1, len(pits) + 1)
        basins = numbers.take(_ends(receivers))
        receivers[pits], brims = _spills(heights, receivers, basins, len(pits) + 1)
        # A lake stands at the highest brim between it and the outside, which is basin 0.
        lakes = np.append(np.float32(-np.inf), brims)
        onward = np.append(0, basins[receivers[pits]])
        onward[onward == np.arange(len(onward))] = 0
        for reached in _doublings(onward):
            np.maximum(lakes, lakes.take(reached), out=lakes)
        np.maximum(level, lakes.take(basins).reshape(level.shape), out=level)
    return Drainage(heights, width / (heights.shape[1] - 1), receivers, level)


def softened(field: Array, cells: int) -> Array:
    """The field without the detail that is too fine for `cells` samples along its longer side."""
    coarse = field
    while max(coarse.shape) > 3 * cells and min(coarse.shape) > 4:
        rows, columns = ((side + 1) // 2 for side in coarse.shape)
        coarse = resample(blur(coarse), (rows, columns))
    return resample(blur(blur(coarse)), field.shape).clip(field.min(), field.max())


def blur(field: Array) -> Array:
    """One pass of a 1, 2, 1 filter, which leaves a plane as it is."""
    field = field.astype(np.float32)
    field[1:-1] = 0.25 * (field[:-2] + field[2:]) + 0.5 * field[1:-1]
    field[:, 1:-1] = 0.25 * (field[:, :-2] + field[:, 2:]) + 0.5 * field[:, 1:-1]
    return field


def sampled(field: Array, row: Array, column: Array) -> Array:
    """The field between its cells, interpolated in straight lines. Past the rim it is level."""
    rows, columns = field.shape
    row, column = np.clip(row, 0, rows - 1), np.clip(column, 0, columns - 1)
    top, left = np.minimum(np.floor(row), rows - 2), np.minimum(np.floor(column), columns - 2)
    first, across = top.astype(np.intp) * columns + left.astype(np.intp), column - left
    upper, lower = (
        mix(field.take(at), field.take(at + 1), across) for at in (first, first + columns)
    )
    return mix(upper, lower, row - top)


def _steepest(heights: Array, chance: "np.random.Generator | None") -> Array:
    rows, columns = heights.shape
    walled = np.pad(heights, 1, constant_values=heights.max())
    offsets = _STEPS @ (columns, 1)
    receivers = np.arange(heights.size).reshape(rows, columns)
    for band in bands(rows, 4 * columns):
        falls = np.empty((8, *heights[band].shape), np.float32)
        for fall, (down, across), length in zip(falls, _STEPS + 1, _LENGTHS, strict=True):
            beside = walled[band.start + down : band.stop + down, across : across + columns]
            np.subtract(heights[band], beside, out=fall)
            fall /= length
        if chance:
            falls *= chance.integers(40, 256, falls.shape, np.uint8)
        most = falls.max(axis=0)
        receivers[band] += offsets.take(first_at(falls, most)) * (most > 0)
    return receivers.ravel()


def _spills(heights: Array, receivers: Array, basins: Array, count: int) -> tuple[Array, Array]:
    """For each basin but the first, the cell that it overflows into, and at what height.

    The lowest passes that join every basin to the outside are a minimum spanning tree.
    """
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree

    columns, flat = heights.shape[1], heights.ravel()
    grid = basins.reshape(heights.shape)
    pairs = []
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        left, right = max(-across, 0), columns - max(across, 0)
        parted = np.zeros(grid.shape, bool)
        rows = slice(len(grid) - down)
        parted[rows, left:right] = (
            grid[rows, left:right] != grid[down:, left + across : right + across]
        )
        cells = np.flatnonzero(parted)
        pairs.append([cells, cells + down * columns + across])
    rim = np.ones(grid.shape, bool)
    rim[1:-1, 1:-1] = False
    # A basin that touches the rim can also spill over it, which a pass from a cell to itself means.
    pairs.append([np.flatnonzero(rim & (grid > 0))] * 2)
    near, far = np.concatenate(pairs, axis=1)
    passes = np.maximum(flat[near], flat[far])
    one, other = basins[near], basins[far] * (near != far)

    def key(a: Array, b: Array) -> Array:
        return np.minimum(a, b).astype(np.int64) * count + np.maximum(a, b)

    order = np.argsort(passes, kind="stable")
    keys, ranks = np.unique(key(one, other)[order], return_index=True)
    ends = tuple(each.astype(np.int32) for each in np.divmod(keys, count))
    graph = csr_array((ranks + 1.0, ends), shape=(count, count))
    _, parents = breadth_first_order(minimum_spanning_tree(graph), 0, directed=False)
    own = np.arange(1, count)
    used = order[ranks[np.searchsorted(keys, key(own, parents[1:]))]]
    beyond = np.where(one[used] == own, far[used], near[used])
    over_rim = near[used] == far[used]
    receivers[beyond[over_rim]] = beyond[over_rim]
    return beyond, passes[used]


def _doublings(onward: Array) -> Iterator[Array]:
    """The cell 1, 2, 4... steps on from each, until all have come to their ends."""
    while True:
        yield onward
        further = onward.take(onward, mode="wrap")
        if np.array_equal(further, onward):
            return
        onward = further


def _ends(onward: Array) -> Array:
    for reached in _doublings(onward):
        onward = reached
    return onward
