"""Frames of the pond with a million blades, from its preview's camera."""

import assetgen
from benchmarks.frame_time import note_frame_time
from benchmarks.timing import note

MOST_MS = 12


def run():
    device = assetgen.doctor()
    from assetgen.renderer.context import context

    blades, size, rounds = 1_000_000, (1920, 1080), 200
    if device.software:
        blades, size, rounds = 50_000, (640, 360), 5
    note("device", f"{device.renderer}, {blades:,} blades at {size[0]}x{size[1]}")
    asset = assetgen.make("pond", settings={"blades": blades})
    note_frame_time("frame after frame", asset, size, rounds, MOST_MS)
    note("triangles a frame", f"{context().current_renderer().triangles_drawn:,}")
