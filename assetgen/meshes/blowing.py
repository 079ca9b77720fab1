"""Where the wind takes a mesh's vertices, worked out without a GPU.

This follows effects/wind/plant.glsl for a mesh at the origin that nothing pushes. A test holds the
two together.
"""

import numpy as np

from assetgen.asset import Mesh, Sway, Texture
from assetgen.core.arrays import Array, cross, length, mix
from assetgen.effects import ENGINE_LOOP_SECONDS, SceneWind, Wind

_QUARTER = np.pi / 2


def blown(mesh: Mesh, wind: Wind, scene: SceneWind, gusts: Texture, seconds: Array) -> Array:
    """(moments, vertices, 3)."""
    assert mesh.sway
    air = _Air(wind, scene, gusts, np.asarray(seconds, float)[:, None, None])
    at = mesh.positions.astype(float)
    return _layers(air, at, mesh.sway) if mesh.layered else _strand(air, at, mesh.sway)


class _Air:
    """Bends are vectors on the ground, and numbers have a last axis of one."""

    def __init__(self, wind: Wind, scene: SceneWind, gusts: Texture, seconds: Array) -> None:
        self.wind, self.scene, self._gusts, self._seconds = wind, scene, gusts, seconds
        angle = np.radians(scene.direction)
        self.heading = np.array([np.cos(angle), 0, -np.sin(angle)])
        self.across = np.array([np.sin(angle), 0, np.cos(angle)])

    def phase(self, per_second: float) -> Array:
        cycles = max(np.floor(per_second * ENGINE_LOOP_SECONDS + 0.5), 1) if per_second else 0
        return self._seconds / ENGINE_LOOP_SECONDS * cycles % 1

    def wave(self, per_second: float, shift: Array) -> Array:
        return np.sin(2 * np.pi * self.phase(per_second) + shift)

    def swing(self, per_second: float, shift: Array) -> Array:
        rates = enumerate((1, 1.45, 0.7))
        return np.dstack([self.wave(per_second * rate, shift[:, n, None]) for n, rate in rates])

    def gust(self, at: Array) -> Array:
        from scipy.ndimage import map_coordinates

        scale, image = self.scene.scale, self._gusts.pixels[..., 0]
        u, v = _dot(at, self.heading) / scale, _dot(at, self.across) / scale
        past_u, past_v = u - u.clip(-0.5, 0.5), v - v.clip(-0.5, 0.5)
        u += 0.22 * np.sin(2.5 * past_v) + 0.4 * np.sin(0.83 * past_v)
        v += 0.22 * np.sin(2.7 * past_u + 0.6 * past_v) + 0.4 * np.sin(0.71 * past_u)
        u, v = np.broadcast_arrays(u - self.phase(self.scene.speed / scale), v)
        spots = [v % 1 * image.shape[0] - 0.5, u % 1 * image.shape[1] - 0.5]
        return map_coordinates(image, spots, float, order=1, mode="grid-wrap") / self._gusts.peak

    def slow_gust(self, at: Array) -> Array:
        spots, back = np.unique(at[:, 0] + 1j * at[:, 2], return_inverse=True)
        at = np.column_stack([spots.real, 0 * spots.real, spots.imag])
        apart = self.heading * self.scene.scale / 20
        return np.mean([self.gust(at + apart * n) for n in range(4)], axis=0)[:, back]

    def bend(self, gust: Array) -> Array:
        strength, downwind = self.scene.strength, gust * self.wind.bend_strength + self.wind.lean
        usual = downwind + (gust - 1) * self.wind.bend_strength
        return self.heading * (usual * min(strength, 1) + downwind * max(strength - 1, 0))

    def stir(self, gust: Array) -> Array:
        most = np.minimum(
            2 * gust * self.wind.bend_strength * self.scene.strength, self.wind.max_bend
        )
        return most * min(self.scene.speed, 1)


def _strand(air: _Air, at: Array, sway: Sway) -> Array:
    wind, stem, hanging = air.wind, sway.stem.astype(float), sway.hanging[:, None]
    root = (at - stem) * (1 - wind.unison)
    gust = air.gust(root)
    tremble = air.heading * air.wave(1.25, -_dot(root, (4.1, 0, 2.3)))
    tremble += air.across * air.wave(1.75, _dot(root, (-2.9, 0, 4.7)))
    tremble *= 0.16 * wind.flutter * air.scene.strength * gust * min(air.scene.speed, 1)
    bend = _limit(air.bend(gust) + tremble, wind.max_bend)
    curl, turn = np.insert(sway.curl, 1, 0, axis=1), _QUARTER * sway.weight[:, None]
    rest, bent = curl * turn, _limit(curl + bend, np.maximum(_length(curl), 1)) * turn
    straight = _turned(stem, _axis(-rest, hanging))
    chord = _sinc(_length(bent)) / _sinc(_length(rest))
    offset = _turned(straight, _axis(bent, hanging)) * chord - stem
    dip = np.maximum(-offset[..., 1] * wind.vertical_bend, -np.maximum(stem[:, 1], 0))
    offset[..., 1] = np.where(sway.hanging > 0.5, offset[..., 1] * abs(wind.vertical_bend), dip)
    return at + offset


def _layers(air: _Air, at: Array, sway: Sway) -> Array:
    assert sway.limb is not None and sway.rise is not None
    wind, stem, limb = air.wind, sway.stem.astype(float), sway.limb.astype(float)
    anchor, rise, hanging = at - stem, sway.rise.clip(0)[:, None], sway.hanging[:, None]
    base = anchor - limb
    stand = 0.15 * (base * (1, 0, 1) - _limit(base * (1, 0, 1), 4))
    gust = air.slow_gust(stand)
    bend, stir = _limit(air.bend(gust), wind.max_bend), air.stir(gust)

    rocking = air.heading * air.wave(0.45, _dot(stand, (0.31, 0, 0.23)))
    rocking += air.across * 0.6 * air.wave(0.28, _dot(stand, (-0.19, 0, 0.37)))
    leaning = _limit(_axis(bend + rocking * 0.3 * stir) * 0.4, 0.2) * wind.trunk_sway
    out = _length(limb)
    swinging = _axis(bend) * 0.3 + air.swing(0.55, _shift(base)) * 0.36 * stir
    swinging = _limit(swinging * wind.branch_sway / (1 + 0.4 * out), 0.22)
    up_trunk, trunk = rise / (rise + 3), rise * (0, 1, 0)
    carried = leaning * up_trunk * (2 - up_trunk) + swinging * out / (out + 1)
    moved = anchor + _turned(trunk, leaning * up_trunk) - trunk + _turned(limb, carried) - limb
    if not stem.any():
        return moved

    gust, along = (gust + air.slow_gust(anchor)) / 2, _length(stem)
    share, shake = along / (along + 1), np.minimum(2 * air.stir(gust), 1)
    bend = _axis(_limit(air.bend(gust), wind.max_bend), hanging) * mix(0.6, 1.3, hanging)
    own = carried + air.swing(2.1, _shift(anchor)) * shake * wind.leaf_flutter / (2 + 4 * along)
    if hanging.any():
        waves = air.swing(0.7, 0.3 * _shift(anchor) - 1.3 * along) * shake / (1 + along)
        waves *= 0.24 * wind.flutter**0.5 / (1 + 0.5 * _length(bend) ** 2)
        own = np.where(hanging > 0.5, waves, own)
    chord = 1 - (_length(bend) * share) ** 2 * (1 - share) / 6
    return moved + _turned(stem, bend * share + own) * chord


def _dot(vectors: Array, other: Array | tuple[float, ...]) -> Array:
    return (vectors @ np.asarray(other))[..., None]


def _length(vectors: Array) -> Array:
    return length(vectors)[..., None]


def _limit(vectors: Array, most: Array | float) -> Array:
    return vectors * np.minimum(most / np.maximum(_length(vectors), 1e-6), 1)


def _sinc(angle: Array) -> Array:
    return np.sinc(angle / np.pi)


def _shift(at: Array) -> Array:
    return at @ np.array([[4.1, 5.3, -2.9], [-3.7, 6.7, 2.3], [2.6, -4.3, 4.7]]).T


def _axis(bend: Array, hanging: Array | float = 0.0) -> Array:
    return bend[..., ::-1] * (1, 0, -1) * (1 - 2 * hanging)


def _turned(vectors: Array, turn: Array) -> Array:
    angle, aside = _length(turn), cross(turn, vectors)
    return vectors + aside * _sinc(angle) + cross(turn, aside) * (0.5 * _sinc(angle / 2) ** 2)
