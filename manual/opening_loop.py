"""The README's loop. Grass that moves all over packs badly, so it gets the quality that fits."""

import io

from PIL import Image

from assetgen import doctor, make
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import View

_SIZE, _FRAME_MS, _MOST_BYTES = (896, 504), 62, 2_950_000
_AFTERNOON = {"light.sun_elevation": 23, "light.ambient": 1.2}


def opening_loop() -> bytes:
    doctor()
    from assetgen.preview.pictures import frames, loop_seconds

    layout = layout_for(make("valley", settings=_AFTERNOON), lod=-1)
    step = _FRAME_MS / 1000
    count = round(loop_seconds(layout) / step)
    view = View((2 * _SIZE[0], 2 * _SIZE[1]), period=count * step)
    drawn = frames(layout, view, [index * step for index in range(count)])
    first, *rest = (Image.fromarray(each).convert("RGB").reduce(2) for each in drawn)
    for quality in range(60, 0, -5):
        file = io.BytesIO()
        timing = {"duration": _FRAME_MS, "loop": 0}
        first.save(
            file, "WEBP", save_all=True, append_images=rest, quality=quality, method=4, **timing
        )
        if file.tell() <= _MOST_BYTES:
            break
    return file.getvalue()
