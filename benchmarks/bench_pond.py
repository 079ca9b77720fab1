"""Frames of the pond with a million blades, from its preview's camera.

`python -m benchmarks.bench_pond LOOP.webp` also saves the README's loop, which wants a GPU.
"""

import io
import sys
from dataclasses import replace
from pathlib import Path

from PIL import Image

import assetgen
from assetgen.preview.staging import stage_for
from assetgen.preview.view import View
from benchmarks.timing import medians, note, verdict

MOST_MS = 16
LOOP_SIZE, FRAME_MS, MOST_BYTES = (896, 504), 62, 2_950_000


def stage_of(blades):
    return stage_for(assetgen.make("pond", settings={"blades": blades, "size": 1024}))


def save_loop(file):
    """At the best quality that fits."""
    from assetgen.preview.pictures import frames, loop_seconds

    stage = stage_of(90_000)
    count = round(1000 * loop_seconds(stage) / FRAME_MS)
    view = View((2 * LOOP_SIZE[0], 2 * LOOP_SIZE[1]), period=count * FRAME_MS / 1000)
    drawn = frames(stage, view, [index * FRAME_MS / 1000 for index in range(count)])
    first, *rest = (Image.fromarray(each).convert("RGB").reduce(2) for each in drawn)
    for quality in range(60, 0, -6):
        data = io.BytesIO()
        options = {"duration": FRAME_MS, "loop": 0, "quality": quality, "method": 4}
        first.save(data, "WEBP", save_all=True, append_images=rest, **options)
        if data.tell() <= MOST_BYTES:
            break
    Path(file).write_bytes(data.getvalue())
    note("loop", f"{count} frames at quality {quality}, {data.tell():,} bytes")


def run(loop=None):
    device = assetgen.doctor()
    from assetgen.preview.context import context
    from assetgen.preview.scene import Scene
    from assetgen.preview.walker import Walker

    blades, size, rounds = 1_000_000, (1920, 1080), 200
    if device.software:
        blades, size, rounds = 50_000, (640, 360), 5
    note("device", f"{device.renderer}, {blades:,} blades at {size[0]}x{size[1]}")
    stage, view = stage_of(blades), View(size, supersample=False)
    scene, walker = Scene(stage, view, repeats=True), Walker(stage)

    def frame(number):
        scene.view = walker.joining(replace(view, time=number / 60))
        return context().current_renderer().frame(scene)

    ms = 1000 * medians(frame, rounds=rounds)[0]
    note(
        "frame after frame",
        f"{ms:8.1f} ms" + ("" if device.software else verdict(MOST_MS, ms <= MOST_MS)),
    )
    note("triangles a frame", f"{context().current_renderer().triangles_drawn:,}")
    if loop:
        save_loop(loop)


if __name__ == "__main__":
    run(*sys.argv[1:])
