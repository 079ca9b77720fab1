"""Small levels with grass that is not stored."""

import numpy as np

from assetgen import Asset, Material, Part, Plain, Random, geometry
from assetgen.asset import Shot

BLADE = "grass_strand(height=0.36 width=0.04 segments=3)"


def hillside(x, z):
    return 3 + 0.2 * x - 0.1 * z


def ground(width=40, at=(0, 0, 0), name="ground", shape=hillside):
    x, z = np.meshgrid(*[np.linspace(-width / 2, width / 2, 65)] * 2)
    mesh = geometry.heightfield(shape(x, z), width, width)
    return Part(mesh.replace(positions=mesh.positions + at), Material(Plain(tint="#5c8a34")), name)


def grown(*parts, **keys):
    usual = {"name": "grass", "plants": BLADE, "density": 100, "stored": False}
    return geometry.plant(Random(1), Asset(*parts), [geometry.Layer(**usual | keys)])


def strip():
    """Blades alone, on half of a hillside, so that a map that is read mirrored shows."""
    keys = {"plants": "grass_strand(width=0.16 segments=3)", "density": 8, "tilt": 25}
    scatters = grown(ground(16), where=lambda x, y, z: x + 2 * z < 3, **keys)
    return Asset(*scatters, shot=Shot((3, 5.5, 5), (0, 3, 0)))
