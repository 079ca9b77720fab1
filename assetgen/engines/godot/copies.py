"""A field's copies, as copies.gd unpacks them without visiting any."""

import numpy as np

from assetgen.bundle.runtime import Field
from assetgen.engines.godot.binary import encode_resource

_HALVES = 13
# A chunk changes LOD as a whole in Godot, so there it is cut down to about this many triangles.
_CHUNK_TRIANGLES = 14_000
_FEWEST_COPIES, _MOST_CHUNKS = 8, 8192


def encode_copies(field: Field, compact: bool) -> bytes:
    """As a resource, since an exported game leaves a plain file out."""
    instances, finest = field.instances, field.levels[0].model.triangles
    most = max(_CHUNK_TRIANGLES / finest, _FEWEST_COPIES, len(instances) / _MOST_CHUNKS)
    cut = instances.cut(most)
    starts, positions = cut.chunk_starts, np.ascontiguousarray(cut.records["position"])
    # The three rows of each basis, the tint, and the rank in the chunk.
    halves = np.empty((len(cut), _HALVES), "<f2")
    for rows in instances.chunks:
        halves[rows, :9] = cut.matrices(rows)[:, :3, :3].reshape(-1, 9)
        halves[rows, 9:12] = cut.tints(rows)
    for rows in cut.chunks:
        count = rows.stop - rows.start
        halves[rows, 12] = (np.arange(count) + 0.5) / count
    roots = cut.spread.boxes
    wholes = np.searchsorted(instances.chunk_starts, starts[:-1], side="right") - 1
    margins = (field.chunk_bounds - instances.spread.boxes)[wholes]
    arrays = {
        "starts": starts,
        "roots": roots.reshape(-1, 3),
        "bounds": (roots + margins).reshape(-1, 3),
        "positions": positions.view(np.uint8).ravel(),
        "halves": halves.view(np.uint8).ravel(),
    }
    properties = {f"metadata/{key}": each for key, each in arrays.items()}
    return encode_resource("Resource", properties, compact)
