"""effects/cover/maths.glsl in NumPy. Points and normals are columns, (3, n)."""

import numpy as np

from assetgen.core.arrays import Array, mix, smoothstep, wrapped
from assetgen.effects import Moss, Sand, Snow

_TURN = np.array([(0.36, 0.48, -0.8), (-0.8, 0.6, 0.0), (0.48, 0.64, 0.6)], np.float32)
_PERIOD = 289
_WHOLE = np.arange(2 * _PERIOD + 1)
_SCRAMBLED = (34 * _WHOLE + 10) * _WHOLE % _PERIOD
_VALUES = (_SCRAMBLED / 144 - 1).astype(np.float32)
_RISES = np.diff(_VALUES)


def noise(at: Array) -> Array:
    turned = _TURN @ at.astype(np.float32, copy=False)
    cell = np.floor(turned)
    t = turned - cell
    t = t * t * (3 - 2 * t)
    x, y, z = wrapped(cell.astype(np.int32), _PERIOD).astype(np.intp)

    def along_z(column: Array) -> Array:
        return _VALUES.take(column, mode="wrap") + _RISES.take(column, mode="wrap") * t[2]

    def along_y(row: Array) -> Array:
        low, high = (along_z(_SCRAMBLED[step:].take(row, mode="wrap") + z) for step in (0, 1))
        return mix(low, high, t[1])

    left, right = (along_y(_SCRAMBLED[step:].take(x, mode="wrap") + y) for step in (0, 1))
    return mix(left, right, t[0])


def detail(at: Array, frequency: float, pixel: float) -> Array:
    strength = 1 - float(smoothstep(0.3, 0.8, np.array(pixel * frequency)))
    return noise(at * frequency) * strength if strength else np.zeros(at.shape[1], np.float32)


def patches(at: Array, pixel: float) -> Array:
    broad = 0.25 * noise(at * 0.37 + 11) + 0.45 * noise(at * 1.3)
    return broad + 0.3 * detail(at, 3.1, pixel) + 0.18 * detail(at, 7.7, pixel)


def let_in(exposure: Array, ragged: Array) -> Array:
    return mix(-1.5, 3.0, exposure + 1.2 * ragged * exposure * (1 - exposure))


def depth(cover: Moss | Snow | Sand, normal: Array, pattern: Array | float) -> Array:
    direction = np.array(cover.direction, np.float32)
    facing = direction @ normal / max(float(np.linalg.norm(direction)), 1e-6)
    reach = cover.amount * (1 + 2 * cover.patchiness) - 1 - cover.patchiness
    reach -= 2 * (1 - float(smoothstep(0, 0.1, np.array(cover.amount))))
    return facing + cover.patchiness * pattern + reach
