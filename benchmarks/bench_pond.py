"""Frames of the pond with a million blades, from its preview's camera."""

import assetgen
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import View
from benchmarks.timing import medians, note, verdict

MOST_MS = 16


def run():
    device = assetgen.doctor()
    from assetgen.preview.pictures import frames
    from assetgen.renderer.context import context

    blades, size, rounds = 1_000_000, (1920, 1080), 200
    if device.software:
        blades, size, rounds = 50_000, (640, 360), 5
    note("device", f"{device.renderer}, {blades:,} blades at {size[0]}x{size[1]}")
    layout = layout_for(assetgen.make("pond", settings={"blades": blades}))
    drawn = frames(layout, View(size, supersample=False), [n / 60 for n in range(rounds + 2)])
    ms = 1000 * medians(lambda _: next(drawn), rounds=rounds)[0]
    met = "" if device.software else verdict(MOST_MS, ms <= MOST_MS)
    note("frame after frame", f"{ms:8.1f} ms{met}")
    note("triangles a frame", f"{context().current_renderer().triangles_drawn:,}")
