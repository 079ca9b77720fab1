"""Frames of 200,000 oaks and pines from 40 m up, and of a mixed wood from eye height."""

import math
from functools import partial

import numpy as np

import assetgen
from assetgen import geometry
from benchmarks.frame_time import note_frame_time
from benchmarks.timing import note

MOST_MS = 16
AREA_EACH = 40
SPECIES = ("oak", "pine", "birch", "spruce", "beech", "maple")
# Each is a recipe, its variants, and the square metres that a copy has to itself.
UNDERGROWTH = (("bush", 3, 60), ("fern", 3, 8), ("rock", 4, 150), ("log", 2, 400))


def flight(height, seconds):
    """At 20 m/s round a circle of 100 m, looking at the ground 150 m ahead."""
    turn = seconds / 5
    eye = np.array([100 * (math.cos(turn) - 1), height, -100 * math.sin(turn)])
    return eye, eye - (150 * math.sin(turn), height, 150 * math.cos(turn))


def planted(side, height, *layers):
    """Each layer is its plants, and the copies that they share."""
    ground = geometry.heightfield(np.zeros((33, 33)), side, side)
    scatters = []
    for seed, (plants, count) in enumerate(layers):
        places = geometry.scatter_mix(assetgen.Random(seed), ground, [1] * len(plants), count=count)
        for plant, each in zip(plants, places, strict=True):
            scatters.append(assetgen.Scatter.of(plant, each, f"plant_{len(scatters)}"))
    soil = assetgen.Part(ground, assetgen.Material(assetgen.Plain(tint="#4a5a2c")), "ground")
    return assetgen.Asset(soil, *scatters, shot=assetgen.Shot(*flight(height, 0)))


def tree(species, seed=0):
    return assetgen.make("tree", seed=seed, settings={"species": species})


def forest(trees):
    return planted(math.sqrt(trees * AREA_EACH), 40, ([tree("oak"), tree("pine")], trees))


def mixed_wood(side):
    trees = [tree(species, seed) for species in SPECIES for seed in range(2)]
    undergrowth = [
        ([assetgen.make(recipe, seed=seed) for seed in range(variants)], side**2 // area)
        for recipe, variants, area in UNDERGROWTH
    ]
    return planted(side, 1.7, (trees, side**2 // AREA_EACH), *undergrowth)


def run():
    device = assetgen.doctor()
    from assetgen.renderer.context import context

    trees, side, size, rounds = 200_000, 1000, (1920, 1080), 200
    if device.software:
        trees, side, size, rounds = 5_000, 200, (640, 360), 3
    note("device", f"{device.renderer}, {trees:,} trees and {side} m at {size[0]}x{size[1]}")
    for name, asset, height in ("forest", forest(trees), 40), ("mixed wood", mixed_wood(side), 1.7):
        note_frame_time(f"{name}, still", asset, size, rounds, MOST_MS)
        note_frame_time(f"{name}, moving", asset, size, rounds, MOST_MS, partial(flight, height))
        note("triangles a frame", f"{context().current_renderer().triangles_drawn:,}")
