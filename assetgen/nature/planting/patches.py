"""The pattern of drifts, stands and clearings that a layer grows in."""

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, smoothstep
from assetgen.images.noise.swell import swell


class Patches:
    """1 inside patches about `size` metres wide that cover a share of the world, and 0 outside."""

    def __init__(self, rng: Random, size: float, cover: float) -> None:
        # Each repeats after eight bumps, but at another size and angle they never do together.
        self._broad, self._fine = swell(rng.child(0), 1.2 * size), swell(rng.child(1), 0.73 * size)
        samples = self._noise(*rng.stream("samples").uniform(0, 100 * size, (2, 8192)))
        fringe = 0.5 * min(cover, 1 - cover, 0.2)
        self._low, self._high = np.quantile(samples, [1 - cover - fringe, 1 - cover + fringe])
        self._everywhere = cover == 1

    def __call__(self, x: Array, z: Array) -> Array:
        if self._everywhere:
            return np.ones(len(x), np.float32)
        return smoothstep(self._low, self._high, self._noise(x, z))

    def _noise(self, x: Array, z: Array) -> Array:
        return self._broad(x, z) + 0.6 * self._fine(0.8 * x + 0.6 * z, 0.8 * z - 0.6 * x)
