"""Spray where a river's falls land."""

import numpy as np

from assetgen.asset import Material, Mesh, Part, Random, Texture
from assetgen.core.arrays import Array, mix, smoothstep, unit
from assetgen.effects.spray.effect import LARGEST_PUFF, Spray
from assetgen.images.noise.fractal import noise
from assetgen.meshes.grid import repeat_triangles
from assetgen.nature.water.river import River

# The drop over the run at which rapids become a fall.
_SHEER = 0.5
_MOST_PUFFS, _SIDE = 40, 64
_UVS = np.array([(0, 1), (1, 1), (1, 0), (0, 0)])
_SQUARE = np.array([(0, 1, 2), (0, 2, 3)], np.uint32)


def spray_of(rng: Random, river: River, lowest: float) -> Part | None:
    """Puffs across the foot of each fall that is `lowest` metres high or more, if any is."""
    line = river.line
    steps = np.diff(line, axis=0)
    sheer = -steps[:, 1] > _SHEER * np.hypot(steps[:, 0], steps[:, 2])
    lips, feet = np.flatnonzero(np.diff(np.r_[False, sheer, False])).reshape(-1, 2).T
    drops = line[lips, 1] - line[feet, 1]
    feet, drops = feet[drops >= lowest], drops[drops >= lowest]
    if not len(feet):
        return None
    largest = np.minimum(0.55 * drops**0.7, LARGEST_PUFF)
    counts = np.ceil(7 * river.breadths[feet] / largest).clip(max=_MOST_PUFFS).astype(int)
    at = feet.repeat(counts)
    across = np.concatenate([np.linspace(-0.45, 0.45, count) for count in counts])
    chances = rng.stream("puffs").random((2, len(at)))
    radii = largest.repeat(counts) * mix(0.4, 1, chances[0])
    onward = unit(steps[at - 1] * (1, 0, 1))
    aside = np.cross((0, 1, 0), onward)
    places = line[at] + aside * (across * river.breadths[at])[:, None]
    drift = unit(onward + aside * (2.4 * across + chances[1] - 0.5)[:, None])
    return Part(
        _squares(places, drift, radii), Material(Spray(), _puff(rng), name="spray"), "spray"
    )


def _squares(feet: Array, facing: Array, radii: Array) -> Mesh:
    count, up = len(radii), np.array([0, 1, 0])
    u, v = _UVS.T[..., None]
    offsets = np.cross(up, facing)[:, None] * (2 * u - 1) + up * (2 - 2 * v)
    # Steps of the golden ratio keep neighbours out of time, so the spray never pulses.
    custom = np.c_[radii, np.arange(count) * 0.618 % 1]
    return Mesh(
        (feet[:, None] + offsets * radii[:, None, None]).reshape(-1, 3),
        repeat_triangles(_SQUARE, 4, count),
        facing.repeat(4, axis=0),
        np.tile(_UVS, (count, 1)),
    ).with_attributes(custom=custom.repeat(4, axis=0))


def _puff(rng: Random) -> Texture:
    out = np.hypot(*np.mgrid[-1 : 1 : _SIDE * 1j, -1 : 1 : _SIDE * 1j])
    billows = noise(rng.child("billows"), _SIDE, frequency=4, octaves=4, roughness=0.6)
    alpha = smoothstep(0.97, 0.15, out) * mix(0.35, 1, smoothstep(0.25, 0.7, billows))
    return Texture(np.dstack([np.ones((_SIDE, _SIDE, 3)), alpha]), name="spray")
