"""A small place to walk through, northwards from its shot: up a slope to a post, with a pool."""

import numpy as np

import assetgen as ag
from assetgen import geometry

START, POST, POOL = (0, 16), (0, -8), (12, -8)
WATER_LEVEL = 3.9


def height(x, z):
    """It rises by 4 m from Z = 10 to 0. The pool is 3 m deep."""
    pit = (4 - np.hypot(x - POOL[0], z - POOL[1])).clip(0, 3)
    return 0.4 * np.clip(10 - z, 0, 10) - pit


@ag.recipe
def hillside(rng: ag.Random, solid: bool = True) -> ag.Asset:
    z, x = np.mgrid[-20:20:41j, -20:20:41j]
    paint = ag.Material(ag.Plain(tint="#40a030"))
    ground = ag.Part(geometry.heightfield(height(x, z), 40, 40), paint, "ground")
    sheet = geometry.heightfield(np.full((2, 2), WATER_LEVEL), 8, 8)
    water = ag.Part(sheet, ag.Material(ag.Water()), "water", (POOL[0], 0, POOL[1]))
    trunk = geometry.box(1, 6, 1)
    trunk = ag.Part(trunk.replace(positions=trunk.positions - (0.5, 0, 0.5)))
    post = ag.Asset(trunk, collider=geometry.collider_of(trunk))
    layers = [
        geometry.Layer("post", post, places=[(*POST, 1, 0)], tilt=0),
        geometry.Layer("grass", "grass_strand", density=0.2),
    ]
    return ag.Asset(
        ground,
        water,
        *geometry.plant(rng, ag.Asset(ground), layers),
        collider=geometry.collider_of(ground) if solid else None,
        shot=ag.Shot((START[0], 5, START[1]), (0, 4, 0)),
    )
