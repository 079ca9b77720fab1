"""Where copies of a mesh stand."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array


def poses(
    *, at: ArrayLike = (0.0, 0.0, 0.0), turn: ArrayLike = 0.0, scale: ArrayLike = 1.0
) -> Array:
    """(n, 4, 4) matrices that scale, turn about +Y by degrees, then move.

    Each argument is one value, or one for each copy.
    """
    at = np.atleast_2d(at)
    angle, scale, _ = np.broadcast_arrays(np.radians(turn), scale, at[:, 0])
    matrices = np.zeros((len(angle), 4, 4))
    matrices[:, 0, 0] = matrices[:, 2, 2] = np.cos(angle) * scale
    matrices[:, 0, 2] = np.sin(angle) * scale
    matrices[:, 2, 0] = -matrices[:, 0, 2]
    matrices[:, 1, 1] = scale
    matrices[:, :3, 3] = at
    matrices[:, 3, 3] = 1
    return matrices
