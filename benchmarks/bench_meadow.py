"""Frames of grass that is not stored, on a walk at eye height, on levels 100 m and 1 km wide."""

import numpy as np

import assetgen
from assetgen import Asset, Material, Part, Plain, Random, Shot, geometry
from benchmarks.frame_time import note_frame_time
from benchmarks.timing import note

MOST_MS = 8


def walk(time):
    return (0, 1.7, -1.5 * time), (4, 0.5, -20 - 1.5 * time)


def meadow(width, density):
    x, z = np.meshgrid(*[np.linspace(-width / 2, width / 2, 257)] * 2)
    hills = geometry.heightfield(2 * np.sin(x / 30) * np.sin(z / 40), width, width)
    ground = Part(hills, Material(Plain(tint="#5c8a34")))
    layer = next(each for each in assetgen.load_rules("meadow").layers if each.name == "grass")
    # The ground alone has one patch of grass out of sight, so that it is drawn as a field is.
    corner = None if density else lambda x, y, z: (x < 2 - width / 2) & (z > width / 2 - 2)
    layer = layer.replace(density=density or 1, where=corner, stored=not density)
    grass = geometry.plant(Random(), Asset(ground), [layer])
    return Asset(ground, *grass, shot=Shot(*walk(0)))


def run():
    device = assetgen.doctor()

    size, rounds = ((640, 360), 3) if device.software else ((1920, 1080), 200)
    note("device", f"{device.renderer}, at {size[0]}x{size[1]}")
    for width, density in ((100, 100), (1000, 100), (1000, 220), (1000, 0)):
        job = f"{width:,} m wide, {density} blades a m2"
        note_frame_time(job, meadow(width, density), size, rounds, MOST_MS, walk)
    recipe = assetgen.make("meadow", settings={"width": 1000})
    note_frame_time("the recipe, 1,000 m wide", recipe, size, rounds, MOST_MS)
