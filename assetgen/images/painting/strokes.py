"""Tapered brush strokes, of which leaves and flowers are painted.

Points are complex, with up at i. Headings are radians clockwise from up.
"""

from dataclasses import dataclass, fields
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array, mix

Draw: TypeAlias = "np.random.Generator"


@dataclass(frozen=True)
class Strokes:
    spine: Array
    half_width: Array
    """Both (n, points)."""
    kind: Array
    depth: Array
    """0 at the back, in shade, and 1 at the front."""
    lot: Array
    """A number in 0..1 that the strokes of one leaf share. It picks the colour."""

    def __getitem__(self, which: Array) -> "Strokes":
        return Strokes(*(getattr(self, field.name)[which] for field in fields(self)))

    def __add__(self, other: "Strokes") -> "Strokes":
        pairs = ((getattr(self, each.name), getattr(other, each.name)) for each in fields(self))
        return Strokes(*map(np.concatenate, pairs))

    def at(self, share: Array) -> tuple[Array, Array]:
        """Points and headings at (n, m) or (m,) shares of each stroke's length, as (n, m)."""
        steps = self.spine.shape[1] - 1
        index = np.minimum(share * steps, steps - 1).astype(np.intp)
        rows = np.arange(len(self.spine))[:, None]
        start, end = self.spine[rows, index], self.spine[rows, index + 1]
        return mix(start, end, share * steps - index), -np.angle((end - start) / 1j)


def strokes(
    kind: int,
    outline: Array,
    root: ArrayLike,
    heading: ArrayLike,
    length: ArrayLike,
    width: ArrayLike,
    bend: ArrayLike = 0.0,
    depth: ArrayLike = 0.0,
    lot: ArrayLike = 0.5,
) -> Strokes:
    """Arcs that turn by `bend`, as wide as `width` times `outline`. The rest is broadcast."""
    given = np.broadcast_arrays(root, heading, length, width, bend, depth, lot)
    roots, headings, lengths, widths, bends, depths, lots = (v.reshape(-1, 1) for v in given)
    count = len(outline) - 1
    steps = 1j * np.exp(-1j * (headings + bends * (np.arange(count) + 0.5) / count))
    spine = roots + np.pad(steps.cumsum(axis=1), ((0, 0), (1, 0))) * lengths / count
    return Strokes(spine, widths * outline / 2, np.full(len(spine), kind), depths[:, 0], lots[:, 0])
