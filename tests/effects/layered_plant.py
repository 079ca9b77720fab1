"""A small layered plant of ribbons, whose joints are known."""

import numpy as np

from assetgen import Foliage, Material, Mesh, Part, Sway, Wind, geometry

STEPS = 12
ALONG = np.linspace(0, 1, STEPS + 1)[:, None]
UP = np.array([0.0, 1.0, 0.0])


def ribbon(base, limb, stem, hanging=0.0):
    base, limb, stem = (np.broadcast_to(each, (STEPS + 1, 3)) for each in (base, limb, stem))
    base, limb, stem = (np.tile(each, (2, 1)) for each in (base, limb, stem))
    # The second edge only makes triangles; the first is what the tests follow.
    base[STEPS + 1 :] += (0.2, 0, 0.26)
    step, count = np.arange(STEPS), len(base)
    path = base[:, 1] + np.linalg.norm(limb, axis=1) + np.linalg.norm(stem, axis=1)
    flags = np.full(count, hanging)
    sway = Sway(path / 16, stem, np.zeros((count, 2)), flags, limb, base[:, 1])
    return Mesh(base + limb + stem, np.c_[step, step + 1, step + STEPS + 1], sway=sway)


def plant():
    """The trunk, then a branch, its leaf and its vine, five times."""
    meshes = [ribbon(ALONG * (0.6, 6, 0), 0.0, 0.0)]
    for number, turn in enumerate(np.arange(5) * 2.4):
        base, out = ALONG[6 + number] * (0.6, 6, 0), np.array([np.cos(turn), 0, np.sin(turn)])
        limb = 3 * ALONG * out + (2 * ALONG - 1.2 * ALONG**2) * UP
        meshes += [
            ribbon(base, limb, 0.0),
            ribbon(base, limb[8], ALONG * 0.4 * (out + UP)),
            ribbon(base, limb[-1], ALONG * -3.4 * UP, hanging=1.0),
        ]
    return geometry.merge(*meshes)


def blowing(mesh=None, surface=None, **response):
    return Part(mesh or plant(), Material(surface or Foliage(), wind=Wind(**response)))


def lines(points):
    """The trunk, branches, leaves and vines, each as (..., line, point, 3)."""
    edges = points.reshape(*points.shape[:-2], -1, 2, STEPS + 1, 3)[..., 0, :, :]
    return edges[..., :1, :, :], *(edges[..., first::3, :, :] for first in (1, 2, 3))


def length(line):
    return np.linalg.norm(np.diff(line, axis=-2), axis=-1).sum(axis=-1)
