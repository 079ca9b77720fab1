"""The meshes and copies that effects/meadow turns into blades. Its GLSL explains the lattices."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from assetgen.asset import Instances, Mesh, Sway
from assetgen.asset.instances import RECORD, ROTATION_ONE, TINT_ONE
from assetgen.core.arrays import Array
from assetgen.effects.meadow.effect import (
    MOST_LATTICES,
    NEAR_CELLS,
    PATCH_CELLS,
    WINDOW_CELLS,
    Meadow,
)
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.grid import repeat_triangles

# A blade's UVs, from which the shader takes its outline.
CURVED = np.array([(0.12, 1), (0.88, 1), (0, 0.6), (1, 0.6), (0.17, 0.27), (0.83, 0.27), (0.5, 0)])
STRAIGHT = np.array([(0, 1), (1, 1), (0.5, 0)])
# A little over what five windows hold. A column or row must also fit in a tint.
_MOST_PATCHES, _MOST_ACROSS = 720, 120


@dataclass(frozen=True)
class Lattices:
    count: int
    spacing: float
    """Of the finest."""
    pinned: tuple[int, int] | None
    """Half the columns and rows of patches with which the last covers the maps, if it does."""

    @classmethod
    def over(cls, width: float, depth: float, density: float) -> Self:
        """As few as will do, since a small level has no need of the coarse ones."""
        for count in range(1, MOST_LATTICES + 1):
            spacing = math.sqrt(sum(0.25**each for each in range(count)) / density)
            cell = spacing * 2 ** (count - 1)
            columns, rows = (
                math.ceil((side / 2 / cell + 1) / PATCH_CELLS) for side in (width, depth)
            )
            patches = 4 * columns * rows + (count - 1) * len(_window(WINDOW_CELLS, 0))
            if patches <= _MOST_PATCHES and 2 * max(columns, rows) <= _MOST_ACROSS:
                return cls(count, spacing, (columns, rows))
        return cls(MOST_LATTICES, spacing, None)

    def near_copies(self, middle: Array) -> Instances:
        slots = np.concatenate([_window(NEAR_CELLS / 2**each, each) for each in range(self.count)])
        away = np.hypot(*(slots[:, :2] + 0.5).T) * 2.0 ** slots[:, 2]
        return _numbered(slots[np.argsort(away, kind="stable")], middle)

    def far_copies(self, middle: Array) -> Instances:
        windows = [_window(WINDOW_CELLS, each) for each in range(self.count)]
        if self.pinned:
            windows[-1] = _slots(*self.pinned, self.count - 1)
        slots = np.concatenate(windows)
        return _numbered(slots[np.lexsort((slots[:, :2].sum(axis=1), slots[:, 2]))], middle)


def _slots(columns: int, rows: int, lattice: int) -> Array:
    """(n, 3) column, row and lattice, for so many patches on each side of the middle."""
    return np.mgrid[-columns:columns, -rows:rows, lattice : lattice + 1].reshape(3, -1).T


def _window(radius: float, lattice: int) -> Array:
    """The patches that come within so many cells of the middle."""
    side = math.ceil(radius / PATCH_CELLS)
    slots = _slots(side, side, lattice)
    return slots[np.hypot(*(np.abs(slots[:, :2] + 0.5) - 0.5).T) * PATCH_CELLS < 0.99 * radius]


def _numbered(slots: Array, middle: Array) -> Instances:
    records = np.zeros(len(slots), RECORD)
    records["position"], records["rotation"], records["scale"] = middle, (0, 0, 0, ROTATION_ONE), 1
    records["tint"] = TINT_ONE + np.c_[slots, np.zeros(len(slots), int)]
    return Instances(records, np.array([0, len(records)]))


def blades_at(roots: Array, outline: Array, surface: Meadow, widening: float = 1.0) -> Mesh:
    """Blades at rest, each facing another way. They are numbered as the cells of a patch."""
    count, each = len(roots), len(outline)
    u, v = np.tile(outline, (count, 1)).T
    turn = (np.arange(count) * 2.39996).repeat(each)
    heading, weight = np.c_[np.sin(turn), np.cos(turn)], TIP_WEIGHT * (1 - v)
    angle = surface.curl * weight * np.pi / 2
    chord = surface.height * (1 - v) * np.sinc(angle / np.pi)
    across = heading[:, ::-1] * (1, -1) * ((u - 0.5) * surface.width * widening)[:, None]
    aside = heading * (chord * np.sin(angle))[:, None] + across
    stem = np.c_[aside[:, 0], chord * np.cos(angle), aside[:, 1]]
    strip = np.arange(each - 2)[:, None] + np.arange(3)
    strip[1::2, 1:] = strip[1::2, :0:-1]
    mesh = Mesh(
        roots.repeat(each, axis=0) + stem,
        repeat_triangles(strip.astype(np.uint32), each, count),
        np.c_[0.6 * heading[:, 0], np.full(len(u), 0.8), 0.6 * heading[:, 1]],
        np.c_[u, v],
        sway=Sway(weight, stem, heading * surface.curl, np.zeros(len(u))),
    )
    cells = np.stack(np.divmod(np.arange(count), PATCH_CELLS), axis=1).repeat(each, axis=0)
    return mesh.replace(attributes={**mesh.attributes, "custom": cells.astype(np.float32)})
