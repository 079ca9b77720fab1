"""The curves of grass blades."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Random, Strands
from assetgen.asset.random import drawer
from assetgen.core.arrays import Array, mix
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
    height, width, bend, twist, tilt, heading, droop, _ = (v.astype(float)[:, None] for v in each)
    if segments < 1 or not len(height):
        raise AssetgenError("Strands need at least one blade of at least one segment.")
    require_vertices(len(height) * (2 * segments + 1))
    bend, twist, tilt, heading = np.radians([bend, twist, tilt, heading])

    t = np.linspace(0, 1, segments + 1)
    middles = (np.arange(segments * _SUBSTEPS) + 0.5) / (segments * _SUBSTEPS)
    slope = tilt + bend * middles**droop
    out, up = (_running_sum(part(slope)) for part in (np.sin, np.cos))
    if (up.max(axis=1) <= 0).any():
        raise AssetgenError("A strand never rises above its root. Lower its tilt or its bend.")
    scale = height / up.max(axis=1, keepdims=True)

    forward = np.stack([np.sin(heading), 0 * heading, np.cos(heading)], axis=-1)
    upward = np.array([0.0, 1.0, 0.0])
    spine = root[:, None] + (out * scale)[..., None] * forward + (up * scale)[..., None] * upward
    pitch, roll = (tilt + bend * t**droop)[..., None], (twist * t)[..., None]
    flat_side = np.cross(upward, forward)
    flat_facing = np.cos(pitch) * forward - np.sin(pitch) * upward
    taper = (1 - t**2.6) * mix(waist, 1, np.sin(np.minimum(t * 4, np.pi / 2)))
    curl = (np.arctan2(out[:, -1:], up[:, -1:]) - tilt) / (TIP_WEIGHT * np.pi / 2)
    return Strands(
        spine=spine,
        side=np.cos(roll) * flat_side - np.sin(roll) * flat_facing,
        facing=np.cos(roll) * flat_facing + np.sin(roll) * flat_side,
        half_width=width / 2 * taper / taper.max(),
        curl=curl * forward[:, 0, ::2],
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
        root=np.stack([place * width * 0.22, 0 * place, depth * width], 1),
        waist=0.3,
        segments=segments,
    )


def _running_sum(steps: Array) -> Array:
    sums = np.cumsum(steps, axis=1)[:, _SUBSTEPS - 1 :: _SUBSTEPS]
    return np.hstack([np.zeros((len(sums), 1)), sums])
