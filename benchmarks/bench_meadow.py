"""Frames of grass that is not stored, from eye height, on levels 100 m and 1 km wide."""

import numpy as np

import assetgen
from assetgen import Asset, Material, Part, Plain, Random, Shot, geometry
from benchmarks.frame_time import note_frame_time
from benchmarks.timing import note

MOST_MS = 8


def meadow(width):
    x, z = np.meshgrid(*[np.linspace(-width / 2, width / 2, 257)] * 2)
    hills = geometry.heightfield(2 * np.sin(x / 30) * np.sin(z / 40), width, width)
    ground = Part(hills, Material(Plain(tint="#5c8a34")))
    blade = "grass_strand(height=0.36 width=0.04 segments=3)"
    layer = geometry.Layer(name="grass", plants=blade, density=100, stored=False)
    grass = geometry.plant(Random(), Asset(ground), [layer])
    return Asset(ground, *grass, shot=Shot((0, 1.7, 0), (4, 0.5, -20)))


def run():
    device = assetgen.doctor()

    size, rounds = ((640, 360), 3) if device.software else ((1920, 1080), 200)
    note("device", f"{device.renderer}, at {size[0]}x{size[1]}")
    for width in (100, 1000):
        note_frame_time(f"{width:,} m wide", meadow(width), size, rounds, MOST_MS)
