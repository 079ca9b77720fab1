"""A field's copies, as copies.gd unpacks them without visiting any."""

import math

import numpy as np

from assetgen.asset import Instances
from assetgen.bundle.runtime import Field
from assetgen.core.arrays import Array
from assetgen.engines.godot.binary import encode_resource

_HALVES = 13
# A chunk changes LOD as a whole in Godot, so there it is cut down to about this many triangles.
_CHUNK_TRIANGLES = 14_000
_FEWEST_COPIES, _MOST_CHUNKS = 8, 8192


def encode_copies(field: Field, instances: Instances) -> bytes:
    """As a resource, since an exported game leaves a plain file out."""
    finest = field.levels[0].model.triangles
    most = max(_CHUNK_TRIANGLES / finest, _FEWEST_COPIES, len(instances) / _MOST_CHUNKS)
    positions = np.empty((len(instances), 3), "<f4")
    # The three rows of each basis, the tint, and the rank in the chunk.
    halves = np.empty((len(instances), _HALVES), "<f2")
    counts, margins = [], []
    sway = field.chunk_bounds - field.chunk_roots
    for rows, margin in zip(instances.chunks, sway, strict=True):
        order, sizes = _cut(instances.records["position"][rows], most)
        matrices = instances.matrices(rows)[order]
        places = np.arange(len(order)) - (sizes.cumsum() - sizes).repeat(sizes)
        positions[rows] = matrices[:, :3, 3]
        halves[rows, :9] = matrices[:, :3, :3].reshape(-1, 9)
        halves[rows, 9:12] = instances.tints(rows)[order]
        halves[rows, 12] = (places + 0.5) / sizes.repeat(sizes)
        counts += sizes.tolist()
        margins += [margin] * len(sizes)
    starts = np.cumsum([0, *counts])
    roots = np.stack([end.reduceat(positions, starts[:-1]) for end in (np.minimum, np.maximum)], 1)
    arrays = {
        "starts": starts,
        "roots": roots.reshape(-1, 3),
        "bounds": (roots + np.array(margins)).reshape(-1, 3),
        "positions": positions.view(np.uint8).ravel(),
        "halves": halves.view(np.uint8).ravel(),
    }
    return encode_resource("Resource", {f"metadata/{key}": each for key, each in arrays.items()})


def _cut(positions: Array, most: float) -> tuple[Array, Array]:
    """The order that sorts a chunk into squares, and their sizes. Each keeps its copies' order."""
    across = math.ceil(math.sqrt(len(positions) / most))
    plan = positions[:, ::2] - positions[:, ::2].min(axis=0)
    x, z = np.minimum(plan * (across / np.maximum(plan.max(axis=0), 1e-9)), across - 1).T.astype(
        int
    )
    squares = z * across + x
    sizes = np.bincount(squares)
    return np.argsort(squares, kind="stable"), sizes[sizes > 0]
