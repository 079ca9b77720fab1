"""Times a scene's frames as a loop draws them, each read back while the next is drawn."""

from contextlib import closing

import assetgen
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import View
from benchmarks.timing import medians, note, verdict


def note_frame_time(job, asset, size, rounds, most_ms):
    """The target counts only on a GPU."""
    software = assetgen.doctor().software
    from assetgen.preview.pictures import frames

    times = [n / 60 for n in range(rounds + 2)]
    with closing(frames(layout_for(asset), View(size, supersample=False), times)) as drawn:
        ms = 1000 * medians(lambda _: next(drawn), rounds=rounds)[0]
    note(job, f"{ms:8.1f} ms{'' if software else verdict(most_ms, ms <= most_ms)}")
