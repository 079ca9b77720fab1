"""Many placed copies of one prototype, in spatial chunks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from assetgen.core.arrays import Array, bands, unit
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_instances

RECORD = np.dtype(
    [("position", "<f4", 3), ("rotation", "<i2", 4), ("scale", "<f4"), ("tint", "u1", 4)]
)
"""One copy, as the transforms file and the GPU both hold it. `rotation` is a unit quaternion, xyzw,
times 32767. `tint` multiplies linear RGB, with 128 for 1; its fourth byte is unused."""
ROTATION_ONE, TINT_ONE = 32767, 128


class Spread(NamedTuple):
    """What bounds need to know of the copies."""

    boxes: Array
    """(chunks, 2, 3) round each chunk's positions."""
    scales: Array
    """(chunks,) the largest in each."""
    tilt: float
    """The most that any copy leans, in radians."""


@dataclass(frozen=True, eq=False)
class Instances(Replaceable):
    records: Array
    """(n,) of `RECORD`, chunk after chunk. Any prefix of a chunk covers that chunk evenly."""
    chunk_starts: Array
    """(chunks + 1,) indices into `records`. No chunk is empty."""

    def __post_init__(self) -> None:
        records, starts = np.asarray(self.records), np.asarray(self.chunk_starts)
        if records.dtype != RECORD or records.ndim != 1 or not len(records):
            raise AssetgenError("Instances need a row of records, as geometry.scatter makes.")
        require_instances(len(records))
        listed = starts.ndim == 1 and len(starts) > 1 and starts.dtype.kind in "iu"
        if not listed or starts[0] or starts[-1] != len(records) or any(starts[1:] <= starts[:-1]):
            raise AssetgenError(f"chunk_starts must rise from 0 to {len(records)}.")
        object.__setattr__(self, "records", np.ascontiguousarray(records))
        object.__setattr__(self, "chunk_starts", starts.astype(np.int64))

    def __len__(self) -> int:
        return len(self.records)

    @property
    def chunks(self) -> list[slice]:
        starts = self.chunk_starts.tolist()
        return [*map(slice, starts, starts[1:])]

    def cut(self, most: float) -> "Instances":
        """The same copies, with each chunk cut into squares of about so many."""
        records, sizes = np.empty_like(self.records), []
        for rows in self.chunks:
            plan = self.records["position"][rows, ::2]
            across, plan = math.ceil(math.sqrt(len(plan) / most)), plan - plan.min(axis=0)
            steps = plan * (across / np.maximum(plan.max(axis=0), 1e-9))
            x, z = np.minimum(steps, across - 1).T.astype(int)
            squares = z * across + x
            # Each square keeps its copies' order, and so its prefixes stay even.
            records[rows] = self.records[rows][np.argsort(squares, kind="stable")]
            sizes.append(np.bincount(squares))
        return Instances(records, np.unique(np.concatenate([[0], *sizes]).cumsum()))

    def batches(self) -> Iterator[Array]:
        """The records in runs short enough that temporaries stay small."""
        return (self.records[rows] for rows in bands(len(self), 4))

    def matrices(self, rows: slice | Array = slice(None)) -> Array:
        """(n, 4, 4) for column vectors: scale, then turn, then move."""
        records = self.records[rows]
        x, y, z, w = unit(records["rotation"].astype(np.float32)).T
        turn = [
            [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
            [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
            [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
        ]
        matrices = np.zeros((len(records), 4, 4), np.float32)
        matrices[:, :3, :3] = np.moveaxis(np.array(turn) * (2 * records["scale"]), 2, 0)
        matrices[:, :3, 3], matrices[:, 3, 3] = records["position"], 1
        return matrices

    def tints(self, rows: slice | Array = slice(None)) -> Array:
        """(n, 3) factors on linear RGB."""
        return self.records["tint"][rows, :3] / np.float32(TINT_ONE)

    @cached_property
    def spread(self) -> Spread:
        starts, axes = self.chunk_starts[:-1], self.records["position"].T
        boxes = [[end.reduceat(axis, starts) for axis in axes] for end in (np.minimum, np.maximum)]
        # A quaternion's X and Z together are the sine of half the tilt.
        sine = max(
            np.hypot(*batch["rotation"].T[::2], dtype=np.float32).max() for batch in self.batches()
        )
        return Spread(
            np.moveaxis(np.array(boxes), 2, 0),
            np.maximum.reduceat(self.records["scale"], starts),
            2 * float(np.arcsin(min((sine + 1) / ROTATION_ONE, 1))),
        )


def upright(at: Array, scale: Array, turn: Array) -> Instances:
    """Copies at (n, 3) places, turned by so many radians."""
    records = np.zeros(len(at), RECORD)
    records["position"], records["scale"], records["tint"] = at, scale, (*[TINT_ONE] * 3, 255)
    records["rotation"][:, 1::2] = np.rint(np.c_[np.sin(turn / 2), np.cos(turn / 2)] * ROTATION_ONE)
    # A chunk each, or LODs would blend across them as across a lawn.
    return Instances(records, np.arange(len(at) + 1))
