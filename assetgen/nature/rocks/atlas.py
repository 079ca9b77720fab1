"""One chart for each rough face of a rock, which every level of detail projects onto.

A convex solid seen from one side never hides itself, so a chart cannot overlap itself.
"""

from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import Array
from assetgen.nature.rocks.solid import Solid, beyond, frames

PADDING = 1 / 256
"""Clear space on each side of a chart, as a share of the atlas."""
_HIDDEN_SCALE = 0.15
_TURNS = (np.arange(32) + 0.5) * np.pi / 16
_DIRECTIONS = np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=1)


@dataclass(frozen=True, eq=False)
class Charts:
    """The UV charts of one block of a rock."""

    planes: Array
    axes: Array
    """(n, 2, 3): the UV of a point is `axes @ point + origins`."""
    origins: Array
    boxes: Array
    """(n, 2, 2) the low and high UV corner, with padding."""
    reaches: Array
    """(n, directions) how far each chart's UVs go along each of `_DIRECTIONS`, with padding."""

    def uvs(self, chart: Array, points: Array) -> Array:
        return np.einsum("nij,nj->ni", self.axes[chart], points) + self.origins[chart]

    def spans(self, chart: int, size: int) -> tuple[Array, Array, Array]:
        """The texels in and round a chart, as rows, their first columns, and their lengths."""
        (left, top), (right, bottom) = np.rint(self.boxes[chart] * size).astype(int)
        rows = np.arange(top, bottom)
        x, y = _DIRECTIONS.T[..., None]
        limits = (self.reaches[chart, :, None] * size - y * (rows + 0.5)) / x
        first = np.floor(limits[x[:, 0] < 0].max(axis=0)).clip(left, right).astype(int)
        last = np.ceil(limits[x[:, 0] > 0].min(axis=0)).clip(first, right).astype(int)
        return rows, first, last - first


def chart_of(chart_planes: Array, planes: Array) -> Array:
    """The chart for each plane: that of the rough face which points most nearly its way."""
    return (planes[:, :3] @ chart_planes[:, :3].T).argmax(axis=1)


def unwrap(blocks: list[tuple[Solid, ...]]) -> list[Charts]:
    """Packs all charts into one atlas. `blocks` holds each block's LODs, the roughest last."""
    finest = [levels[0] for levels in blocks]
    found = [
        _projections(levels, finest[:index] + finest[index + 1 :])
        for index, levels in enumerate(blocks)
    ]
    axes, low, high, reaches = (np.concatenate(each) for each in zip(*found, strict=True))
    scale, corners = _packed(high - low)
    boxes = np.stack([corners, corners + (high - low) * scale + 2 * PADDING], axis=1)
    ends = np.cumsum([len(levels[-1].planes) for levels in blocks])[:-1]
    origins = corners + PADDING - low * scale
    reaches = reaches * scale + origins @ _DIRECTIONS.T + PADDING
    tables = (np.split(each, ends) for each in (axes * scale, origins, boxes, reaches))
    return [Charts(levels[-1].planes, *each) for levels, *each in zip(blocks, *tables, strict=True)]


def _projections(levels: tuple[Solid, ...], others: list[Solid]) -> tuple[Array, ...]:
    """Each chart's axes, and the box that every level's faces fill, and how far those reach."""
    planes = levels[-1].planes
    chart = np.concatenate([chart_of(planes, each.planes)[each.meeting].ravel() for each in levels])
    points = np.concatenate([each.corners.repeat(3, axis=0) for each in levels])
    hidden = planes[:, 1] < -0.999
    for other in others:
        exposed = beyond(other.planes, points).max(axis=0) > 0
        hidden |= np.bincount(chart, exposed) == 0

    # Of these turns, each chart takes the one with the smallest box, lying on its long side.
    turns = np.linspace(0, np.pi, 24, endpoint=False)[:, None, None]
    right, up = frames(planes[:, :3])
    cos, sin = np.cos(turns), np.sin(turns)
    axes = np.stack([right * cos + up * sin, right * sin - up * cos], axis=2).swapaxes(0, 1)
    axes = axes * np.where(hidden, _HIDDEN_SCALE, 1)[:, None, None, None]
    order = np.argsort(chart, kind="stable")
    flat = axes.reshape(len(axes), -1, 3)[chart[order]] @ points[order, :, None]
    flat = flat.reshape(len(order), -1, 2)
    starts = np.searchsorted(chart[order], np.arange(len(planes)))
    low, high = np.minimum.reduceat(flat, starts), np.maximum.reduceat(flat, starts)
    width, height = (high - low).transpose(2, 0, 1)
    best = np.arange(len(planes)), (width * height**1.1).argmin(axis=1)
    chosen = flat[np.arange(len(flat)), best[1][chart[order]]]
    return axes[best], low[best], high[best], np.maximum.reduceat(chosen @ _DIRECTIONS.T, starts)


def _packed(sizes: Array) -> tuple[float, Array]:
    """The largest scale at which the boxes fit the unit square in shelves, and their corners."""
    order = np.argsort(-sizes[:, 1], kind="stable")
    scale = min(0.95 / np.sqrt(sizes.prod(axis=1).sum()), (1 - 2 * PADDING) / sizes.max())
    corners = np.empty_like(sizes)
    while True:
        shelves: list[list[float]] = []
        bottom = 0.0
        for index, (width, height) in zip(order, sizes[order] * scale + 2 * PADDING, strict=True):
            shelf = next((each for each in shelves if each[0] + width <= 1), None)
            if shelf is None:
                shelves.append(shelf := [0.0, bottom])
                bottom += height
            corners[index] = shelf
            shelf[0] += width
        if bottom <= 1:
            return scale, corners
        scale *= 0.98
