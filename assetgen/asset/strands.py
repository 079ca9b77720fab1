"""Blades as curves, ready to become a mesh or to be painted into a texture."""

from dataclasses import dataclass

from assetgen.core.arrays import Array
from assetgen.core.copying import Replaceable


@dataclass(frozen=True, eq=False)
class Strands(Replaceable):
    """`n` ribbons, each sampled at `k` evenly spaced points from root to tip."""

    spine: Array
    """(n, k, 3) the centre line."""
    side: Array
    """(n, k, 3) unit vectors from the centre line towards the right edge."""
    facing: Array
    """(n, k, 3) unit normals of the ribbon's front."""
    half_width: Array
    """(n, k) zero at the tip."""
    curl: Array
    """(n, 2) as in `Sway`."""

    def __len__(self) -> int:
        return len(self.spine)
