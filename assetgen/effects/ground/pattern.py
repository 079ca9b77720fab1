"""The ground's patches of dry and lush colour, as its GLSL has them, in NumPy."""

import numpy as np

from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.effects.ground.effect import Ground

_DRY, _LUSH = np.array([1.6, 1.2, 1.15]), np.array([0.55, 0.72, 0.85])


def base_stain(ground: Ground, at: Array, spacing: float, splat_alpha: Array) -> Array:
    """(n, 3) factors on the base layer, at (3, n) points, where a pixel is `spacing` metres."""
    plan = (at[::2] + np.outer((0.7, -0.5), at[1])) / ground.base_size

    def mottle(place: Array, frequency: float) -> Array:
        resolved = 1 - smoothstep(0.25, 1, np.array(spacing / ground.base_size * frequency))
        return _noise(place * frequency) * resolved if resolved else np.zeros_like(place)

    fine = mottle(plan, 4.6)
    near = mottle(plan[::-1] + 0.1 * fine, 1.1)
    broad = mottle(plan + 0.9 * near, 0.27)
    vast = mottle(plan[::-1] + 3.3 * broad, 0.06)
    dryness = 0.5 * vast[0] + 0.4 * broad[0] + 0.2 * near[1] + 0.14 * fine[1] - 0.02
    dryness -= 0.4 * smoothstep(0.25, 0.5, 0.6 * near[0] + 0.45 * fine[0] + 0.35 * broad[1])
    dryness = ground.variation * (dryness + 2 * (1 - splat_alpha))[:, None]
    return mix(np.ones(3), np.where(dryness > 0, _DRY, _LUSH), np.abs(dryness).clip(max=1.2))


def hashed(x: Array, y: Array) -> Array:
    """(2, n) numbers from 0 to 1 for pairs of whole numbers."""
    x, y = x % 251, y % 251
    mixed = (x * (x * 17 + 59) + y * (y * 29 + x * 7 + 113)) % 1021
    pair = np.array([mixed * (mixed * 7 + 5) + y * 37, mixed * (mixed * 11 + 3) + x * 37])
    return pair % 509 / 509


def _noise(at: Array) -> Array:
    turned = np.array([[0.8, 0.6], [-0.6, 0.8]]) @ at
    (x, y), (right, down) = np.floor(turned).astype(int), smoothstep(0, 1, turned % 1)
    upper, lower = (mix(hashed(x, row), hashed(x + 1, row), right) for row in (y, y + 1))
    return np.asarray(2 * mix(upper, lower, down) - 1)
