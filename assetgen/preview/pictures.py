"""Stills and loops of an asset."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from assetgen import geometry
from assetgen.asset import Asset, Material, Part
from assetgen.core.arrays import Array
from assetgen.effects import Foliage, Wind
from assetgen.formats.png import encode_png
from assetgen.preview.layouts import layout_for
from assetgen.preview.swatch import swatch
from assetgen.preview.walker import LAP_SECONDS, Walker, walks
from assetgen.renderer.backend import Device, no_gl
from assetgen.renderer.context import context
from assetgen.renderer.layout import Layout
from assetgen.renderer.scene import Scene
from assetgen.renderer.view import LOOP_SIZE, View

_SHORTEST_LOOP, _WATER_LOOP, _LONGEST_LOOP = 2.5, 4.8, 6.0
_SHOT_LOOPS = (4.0, 6.0)
_WALKED_LOOPS = (0.75 * LAP_SECONDS, 1.25 * LAP_SECONDS)
_THUMBNAIL_SHRINK = 4


def frames(layout: Layout, view: View, times: Sequence[float]) -> Iterator[Array]:
    """A (height, width, 4) uint8 picture for each time."""
    width, height = view.size
    panel = swatch(layout.swatch, width // 3, height) if layout.swatch and width >= 3 else None
    view = replace(view, size=(width - (0 if panel is None else panel.shape[1]), height))
    scene = Scene(layout, view, repeats=len(times) > 1, fixed=True)
    walker = Walker(layout) if _is_walked(layout, view) and not view.interactors else None
    # Each is fetched after the next has been sent, so that Python and the GPU work at once.
    waiting: list[Callable[[], Array]] = []
    for number, time in enumerate(times, 1):
        now = replace(view, time=time)
        scene.view = walker.joining(now) if walker else now
        renderer = context().current_renderer()
        waiting.append(renderer.downloads.start(renderer.draw(scene)))
        while len(waiting) > (number < len(times)):
            picture = waiting.pop(0)()
            yield picture if panel is None else np.hstack([panel, picture])


def still(layout: Layout, view: View) -> Array:
    return next(frames(layout, view, [view.time]))


def loop_seconds(layout: Layout, capsule: bool | None = None) -> float:
    """A loop's length: whole crossings of the wind map, where those fit in a few seconds."""
    walked = walks(layout, capsule)
    if not layout.sways:
        return LAP_SECONDS if walked else _WATER_LOOP
    shortest, longest = _WALKED_LOOPS if walked else (_SHORTEST_LOOP, _LONGEST_LOOP)
    if layout.shot:
        # A whole scene's frames are costly to draw and to store, so its loop is shorter.
        shortest, longest = _SHOT_LOOPS
    crossing = layout.wind.scale / layout.wind.speed
    return min(crossing * math.ceil(shortest / crossing), longest)


def _is_walked(layout: Layout, view: View) -> bool:
    return walks(layout, view.camera.capsule)


def _moves(layout: Layout, view: View) -> bool:
    return layout.moves or _is_walked(layout, view)


def frame_milliseconds(layout: Layout) -> int:
    """How long each frame of a loop shows. Software GL draws fewer of a busy scene."""
    animated = any(part.material.shader.is_animated for part in layout.parts)
    busy = layout.swatch or layout.scatters or animated
    busy = busy or sum(len(part.mesh.triangles) for part in layout.parts if part.mesh.sway) > 1000
    if not (busy and context().device.software):
        return 50
    return 160 if _crawls(layout) else 80


def _crawls(layout: Layout) -> bool:
    """Whether each frame takes seconds, as a planted scene's does on software GL."""
    return bool(layout.shot and layout.scatters and context().device.software)


def loop(layout: Layout, view: View) -> Iterator[Array]:
    """The frames of one period, after the last of which the first follows exactly."""
    step = frame_milliseconds(layout) / 1000
    count = round(loop_seconds(layout, view.camera.capsule) / step) if _moves(layout, view) else 1
    view = replace(view, period=count * step) if _moves(layout, view) else view
    # Four times the pixels cost a GPU nothing, and software GL most of a build.
    view = replace(view, supersample=view.supersample and not context().device.software)
    return frames(layout, view, [view.time + index * step for index in range(count)])


def picture_file(asset: Asset, view: View, suffix: str) -> bytes:
    """The bytes of a `.png` or `.jpg` still, or of a `.webp` loop."""
    return _encoded(layout_for(asset, view.camera.lod), view, suffix)


def bundle_previews(
    asset: Asset, view: View, looped: bool = True, thumbnail: bool = False
) -> dict[str, bytes]:
    layout = layout_for(asset, view.camera.lod)
    if _crawls(layout):
        view, looped = replace(view, supersample=False), False
    picture = still(layout, view)
    files = {"preview.png": encode_png(picture[..., :3])}
    if thumbnail:
        small = io.BytesIO()
        _rgb(picture).reduce(_THUMBNAIL_SHRINK).save(small, "JPEG", quality=88)
        files["thumbnail.jpg"] = small.getvalue()
    if looped and _moves(layout, view):
        files["preview.webp"] = _encoded(layout, replace(view, size=LOOP_SIZE), ".webp")
    return files


def _rgb(picture: Array) -> Image.Image:
    """The same memory, with the alpha ignored."""
    return Image.frombuffer("RGBX", picture.shape[1::-1], picture, "raw", "RGBX", 0, 1)


def _encoded(layout: Layout, view: View, suffix: str) -> bytes:
    if suffix == ".png":
        return encode_png(still(layout, view)[..., :3])
    file = io.BytesIO()
    if suffix != ".webp":
        _rgb(still(layout, view)).save(file, "JPEG", quality=92)
    else:
        first, *rest = (_rgb(frame) for frame in loop(layout, view))
        timing = {"duration": frame_milliseconds(layout), "loop": 0}
        first.save(file, "WEBP", save_all=True, append_images=rest, quality=85, method=1, **timing)
    return file.getvalue()


def tried_device() -> Device:
    card = Part(geometry.crossed_cards(), Material(Foliage(), wind=Wind()))
    picture = still(layout_for(Asset(card)), View(size=(32, 32), backdrop=False))
    if not picture.any():
        raise no_gl(f"{context().device.renderer} drew an empty test frame")
    return context().device
