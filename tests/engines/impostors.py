"""Trees beside their impostors, and what every engine's picture of them must show."""

from functools import cache

import numpy as np
import pytest

from assetgen import Asset, Material, Part, Plain, Random, Scatter, Shot, geometry, make

SIZE = (420, 220)


@cache
def oak():
    return make("tree", seed=2, settings={"triangles": 4000})


def twins():
    """On blue ground: an oak at -X, and its impostor at +X."""
    ground = geometry.heightfield(np.zeros((2, 2)), 36, 18)
    mesh = [part.replace(name="mesh", at=(-10, 0, 0)) for part in oak().parts]
    last = oak().lods[-1][0].replace(name="impostor", at=(8, 0, 0))
    shot = Shot(eye=(0, 53, 86), target=(0, 3, 0), field_of_view=11)
    return Asset(Part(ground, Material(Plain(tint="#0000c0")), "ground"), *mesh, last, shot=shot)


def copse():
    """Oaks whose impostors are red."""
    (last,) = oak().lods[-1]
    red = last.material.replace(surface=last.material.surface.replace(tint="#ff0000"))
    marked = oak().replace(lods=[*oak().lods[:-1], last.replace(material=red)])
    ground = geometry.heightfield(np.zeros((2, 2)), 40, 40)
    return Asset(Scatter.of(marked, geometry.scatter(Random(1), ground, count=12)))


def measured(half):
    """The tree's area and colour, and the area of its shadow on the ground."""
    red, green, blue, alpha = half.transpose(2, 0, 1)
    tree, ground = (alpha > 250) & (green > blue), (alpha > 250) & (blue > 2 * green + 2 * red)
    shadow = ground & (blue < 0.85 * np.median(blue[ground]))
    return tree.sum(), half[tree, :3].mean(axis=0), shadow.sum()


def assert_twins_alike(picture):
    mesh, flat = map(measured, np.hsplit(picture, 2))
    assert mesh[0] > 2000, mesh
    assert mesh[2] > 500, mesh
    # These are only the pixels that it mostly covers. tests/bakes measures the true area.
    assert flat[0] == pytest.approx(mesh[0], rel=0.2), (mesh, flat)
    assert flat[1] == pytest.approx(mesh[1], abs=8), (mesh, flat)
    # Each tree hides some of its shadow, and the camera sees the two from different sides.
    assert 0.6 < flat[2] / mesh[2] < 1.2, (mesh, flat)


def red_share(picture):
    shown = picture[picture[..., 3] > 127]
    assert len(shown) > 200
    return (shown[:, 1] < 5).mean()
