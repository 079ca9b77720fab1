"""Follows vines and other hanging parts down from where they are held."""

import numpy as np

from assetgen.core.arrays import Array
from assetgen.formats.models.anatomy.groups import least, most
from assetgen.meshes.surface_distance import Net

# The share of its length within which a strand is held.
_HELD = 0.005
# A hanging piece under this share of the longest is a leaf on a strand.
_SHORTEST_STRAND = 0.15


def hang(net: Net, along_surface: bool) -> tuple[Array, Array]:
    """How far down each of the net's points is, from 0 to 1, and the point that holds it."""
    height, count = net.points[:, 1], net.piece.max() + 1
    top = most(net.piece, height, count)
    drop = top - least(net.piece, height, count)
    is_strand = drop >= _SHORTEST_STRAND * drop.max()
    distance, hold = net.distances(
        is_strand[net.piece] & (height >= (top - _HELD * drop)[net.piece])
    )
    if not along_surface:
        distance = (height[hold] - height).clip(0)
    return distance / (np.max(distance) or 1), net.points[hold]
