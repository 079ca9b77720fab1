"""Many placed copies of one prototype, in spatial chunks."""

from dataclasses import dataclass

import numpy as np

from assetgen.arrays import Array

RECORD = np.dtype(
    [("position", "<f4", 3), ("rotation", "<i2", 4), ("scale", "<f4"), ("tint", "u1", 4)]
)
"""One copy, as the transforms file and the GPU both hold it. `rotation` is a unit quaternion, xyzw,
times 32767. `tint` multiplies linear RGB, with 128 for 1; its fourth byte is unused."""


@dataclass(frozen=True, eq=False)
class Instances:
    records: Array
    """(n,) of `RECORD`, chunk after chunk. Any prefix of a chunk covers that chunk evenly."""
    chunk_starts: Array
    """(chunks + 1,) indices into `records`. No chunk is empty."""

    def __len__(self) -> int:
        return len(self.records)
