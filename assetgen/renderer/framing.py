"""Where cameras stand."""

import itertools

import numpy as np

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array, unit

_FILL = 0.84


def corners(bounds: Array) -> Array:
    return np.array(list(itertools.product(*bounds.T)))


def direction(azimuth: float, elevation: float) -> Array:
    """A unit vector, from degrees about +Y (0 is +Z) and above the horizon."""
    turn, rise = np.radians([azimuth, elevation])
    return np.array([np.sin(turn) * np.cos(rise), np.sin(rise), np.cos(turn) * np.cos(rise)])


def looking(backward: Array, eye: Array) -> Array:
    """The pose of an upright camera at `eye` whose +Z is `backward`."""
    right = unit(np.cross((0, 1, 0), backward))
    pose = np.eye(4)
    pose[:3] = np.stack([right, np.cross(backward, right), backward, eye], axis=1)
    return pose


def framed(
    points: Array, backward: Array, aspect: float, zoom: float, field_of_view: float
) -> Array:
    """The camera pose from which the points just fill the picture at a zoom of 1."""
    axes = looking(backward, np.zeros(3))[:3, :3]
    seen = points @ axes
    centre = box(seen).mean(axis=0)
    slopes = np.tan(field_of_view / 2) * _FILL * np.array([aspect, 1])
    seen = seen - centre
    # Each side of the picture is a plane that touches the points; the eye is where they meet.
    high, low = ((side * seen[:, :2] + seen[:, 2:] * slopes).max(axis=0) for side in (1, -1))
    distance = ((high + low) / (2 * slopes)).max()
    centre[:2] += (high - low) / 2
    return looking(backward, axes @ centre + backward * distance / zoom)
