"""Which sample of a line on the ground is nearest to each of many places."""

import numpy as np

from assetgen.core.arrays import Array

_MOST_CELLS_ACROSS = 512


class LineSearch:
    """Searches the (n, 2) X and Z of a path or a river."""

    def __init__(self, samples: Array) -> None:
        from scipy.spatial import KDTree

        self._samples, self._tree = samples, KDTree(samples)

    def within(self, x: Array, z: Array, reach: float) -> tuple[Array, Array, Array]:
        """The flat indices of the places within reach, their distances, and their samples.

        `x` and `z` broadcast. A coarse grid first rules out most of a map, which is far away.
        """
        cell = max(reach, np.ptp(self._samples, axis=0).max() / _MOST_CELLS_ACROSS)
        # Cells at the rim stay unmarked, and stand for all that lies beyond.
        corner = self._samples.min(axis=0) - 2.5 * cell
        marked = ((self._samples - corner) / cell).astype(np.intp)
        near = np.zeros(marked.max(axis=0) + 3, bool)
        for step in np.ndindex(3, 3):
            near[tuple((marked + step - 1).T)] = True
        cells = tuple(
            np.nan_to_num((each - start) / cell).clip(0, count - 1).astype(np.intp)
            for each, start, count in zip((x, z), corner, near.shape, strict=True)
        )
        asked = np.flatnonzero(near[cells])
        places = np.stack([each.flat[asked] for each in np.broadcast_arrays(x, z)], axis=1)
        away, nearest = self._tree.query(places, distance_upper_bound=reach)
        found = np.isfinite(away)
        return asked[found], away[found], nearest[found]
