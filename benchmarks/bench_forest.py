"""Frames of 200,000 oaks and pines at 40 m² each, from 40 m above the middle of the forest."""

import math

import numpy as np

import assetgen
from assetgen import geometry
from benchmarks.frame_time import note_frame_time
from benchmarks.timing import note

MOST_MS = 16
AREA_EACH = 40


def forest(trees):
    side = math.sqrt(trees * AREA_EACH)
    ground = geometry.heightfield(np.zeros((33, 33)), side, side)
    places = geometry.scatter_mix(assetgen.Random(), ground, [1, 1], count=trees)
    scatters = [
        assetgen.Scatter.of(assetgen.make("tree", settings={"species": species}), each, species)
        for species, each in zip(("oak", "pine"), places, strict=True)
    ]
    soil = assetgen.Part(ground, assetgen.Material(assetgen.Plain(tint="#4a5a2c")), "ground")
    shot = assetgen.Shot(eye=(0, 40, 0), target=(0, 0, -150))
    return assetgen.Asset(soil, *scatters, shot=shot)


def run():
    device = assetgen.doctor()
    from assetgen.renderer.context import context

    trees, size, rounds = 200_000, (1920, 1080), 200
    if device.software:
        trees, size, rounds = 5_000, (640, 360), 3
    note("device", f"{device.renderer}, {trees:,} trees at {size[0]}x{size[1]}")
    asset = forest(trees)
    note_frame_time("frame after frame", asset, size, rounds, MOST_MS)
    note("triangles a frame", f"{context().current_renderer().triangles_drawn:,}")
