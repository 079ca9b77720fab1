"""The curves of grass blades."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Random, Strands
from assetgen.asset.random import drawer
from assetgen.core.arrays import Array, interleaved, mix
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices
from assetgen.effects.wind.effect import TIP_WEIGHT

_SUBSTEPS = 4


def strands(
    *,
    height: ArrayLike = 0.5,
    width: ArrayLike = 0.03,
    bend: ArrayLike = 0.0,
    twist: ArrayLike = 0.0,
    tilt: ArrayLike = 0.0,
    heading: ArrayLike = 0.0,
    droop: ArrayLike = 1.0,
    root: ArrayLike = (0.0, 0.0, 0.0),
    waist: float = 0.72,
    segments: int = 5,
) -> Strands:
    """The curves of tapered blades. Each argument up to `root` is one value, or one a blade.

    A blade leaves its `root` at `tilt` degrees from upright and turns `bend` degrees more by its
    tip, towards `heading` (0 is +Z, 90 is +X). Its highest point is `height` above the root.
    A `droop` of 1 bends it evenly, which keeps its length best in the wind; more bends the tip
    most. `waist` is its width at the root, as a share of the full width.
    """
    root = np.atleast_2d(root)
    each = np.broadcast_arrays(height, width, bend, twist, tilt, heading, droop, root[:, 0])
    height, width, bend, twist, tilt, heading, droop, _ = np.array(each, float)[..., None]
    if segments < 1 or not len(height):
        raise AssetgenError("Strands need at least one blade of at least one segment.")
    require_vertices(len(height) * (2 * segments + 1))
    bend, twist, tilt, heading = np.radians([bend, twist, tilt, heading])

    t = np.arange(segments + 1) / segments
    middles = (np.arange(segments * _SUBSTEPS) + 0.5) / (segments * _SUBSTEPS)
    slope = tilt + bend * middles**droop
    # In float32, where NumPy's sines are ten times as fast.
    out, up = (_running_sum(part(slope, dtype=np.float32)) for part in (np.sin, np.cos))
    if (up.max(axis=1) <= 0).any():
        raise AssetgenError("A strand never rises above its root. Lower its tilt or its bend.")
    scale = height / up.max(axis=1, keepdims=True)

    # Vectors are (3, blades, points) here, since NumPy is slow along a short last axis.
    east, north, level = np.sin(heading), np.cos(heading), 0 * heading
    forward, flat_side = np.array([[east, level, north], [north, level, -east]])
    spine = root.T[..., None] + out * scale * forward
    spine[1] += up * scale
    pitch, roll = tilt + bend * t**droop, twist * t
    flat_facing = np.cos(pitch) * forward
    flat_facing[1] = -np.sin(pitch)
    unrolled, rolled = np.cos(roll), np.sin(roll)
    taper = (1 - t**2.6) * mix(waist, 1, np.sin(np.minimum(t * 4, np.pi / 2)))
    curl = (np.arctan2(out[:, -1:], up[:, -1:]) - tilt) / (TIP_WEIGHT * np.pi / 2)
    return Strands(
        spine=interleaved(spine),
        side=interleaved(unrolled * flat_side - rolled * flat_facing),
        facing=interleaved(unrolled * flat_facing + rolled * flat_side),
        half_width=width / 2 * taper / taper.max(),
        curl=curl * forward[::2, :, 0].T,
    )


def tuft(
    rng: Random,
    count: int = 70,
    *,
    height: float = 0.6,
    width: float = 0.8,
    blade_width: float = 0.02,
    bend: float = 60.0,
    segments: int = 32,
) -> Strands:
    """A fan of varied blades about `width` across and at most `height` tall, widest along X."""
    draw = drawer(rng, count)
    # Golden-ratio steps spread any number of blades evenly, and more blades keep the first ones.
    index = np.arange(count)
    place = (index * 0.6180339887 + 0.5 + draw("place", -0.04, 0.04)) % 1 * 2 - 1
    stature = 1 - (index * 0.7548776662 + draw("stature", 0, 0.15)) % 1
    outward = place + draw("stray", -0.5, 0.5)
    nodding = draw("nod", 0, 1) ** 4 * stature
    # Short blades stand in front, where they show.
    depth = 0.25 - 0.4 * stature + draw("depth", -0.25, 0.25)
    return strands(
        height=height * mix(0.24, 1, stature**0.85) * (1 - 0.3 * place**2) * (1 - 0.2 * nodding),
        width=blade_width * draw("width", 0.65, 1.25) * mix(0.7, 1, stature),
        bend=bend * (draw("bend", 0.1, 0.75) * (0.45 + 0.55 * np.abs(place)) + 1.7 * nodding),
        twist=draw("twist", -80, 80),
        tilt=np.abs(outward) * mix(34, 11, stature) * min(width / height, 1.5) / 1.3,
        heading=np.sign(outward) * draw("heading", 45, 135),
        droop=draw("droop", 1.2, 2.0) + nodding,
        root=np.array([place * width * 0.22, 0 * place, depth * width]).T,
        waist=0.3,
        segments=segments,
    )


def _running_sum(steps: Array) -> Array:
    sums = np.zeros((len(steps), steps.shape[1] // _SUBSTEPS + 1))
    sums[:, 1:] = sum(steps[:, each::_SUBSTEPS] for each in range(_SUBSTEPS))
    return sums.cumsum(axis=1)
