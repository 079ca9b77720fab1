"""Times a scene's frames as a loop draws them, each read back while the next is drawn."""

from contextlib import closing
from dataclasses import replace

import numpy as np

import assetgen
from assetgen.preview.layouts import layout_for
from assetgen.renderer import framing
from assetgen.renderer.view import View
from benchmarks.timing import medians, note, verdict


def flown_frames(layout, view, times, flight):
    """`flight` gives the camera's eye and target at a time."""
    from assetgen.renderer.context import context
    from assetgen.renderer.scene import Scene

    renderer, scene, waiting = context().current_renderer(), Scene(layout, view, repeats=True), []
    for time in times:
        eye, target = map(np.array, flight(time))
        backward = (eye - target) / np.linalg.norm(eye - target)
        scene.view = replace(view, time=time)
        scene.pose = framing.looking(backward, eye)
        waiting.append(renderer.downloads.start(renderer.draw(scene)))
        if len(waiting) > 1:
            yield waiting.pop(0)()


def note_frame_time(job, asset, size, rounds, most_ms, flight=None):
    """The target counts only on a GPU."""
    software = assetgen.doctor().software
    from assetgen.preview.pictures import frames

    shown = layout_for(asset), View(size, supersample=False), [n / 60 for n in range(rounds + 2)]
    with closing(flown_frames(*shown, flight) if flight else frames(*shown)) as drawn:
        ms = 1000 * medians(lambda _: next(drawn), rounds=rounds)[0]
    note(job, f"{ms:8.1f} ms{'' if software else verdict(most_ms, ms <= most_ms)}")
