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
from assetgen.core.errors import AssetgenError
from assetgen.effects import Foliage, Wind
from assetgen.formats.png import encode_png
from assetgen.preview.staging import stage_for
from assetgen.preview.swatch import swatch
from assetgen.preview.walker import LAP_SECONDS, Walker, walks
from assetgen.renderer.backend import Device, no_gl
from assetgen.renderer.context import context
from assetgen.renderer.scene import Scene
from assetgen.renderer.stage import Stage
from assetgen.renderer.view import LOOP_SIZE, View

_SHORTEST_LOOP, _WATER_LOOP, _LONGEST_LOOP = 2.5, 4.8, 6.0
_SHOT_LOOPS = (4.0, 6.0)
_WALKED_LOOPS = (0.75 * LAP_SECONDS, 1.25 * LAP_SECONDS)
# A loop's frames are all held for the encoder.
_MOST_LOOP_PIXELS = 3840 * 2160
_THUMBNAIL_SHRINK = 4


def frames(stage: Stage, view: View, times: Sequence[float]) -> Iterator[Array]:
    """A (height, width, 4) uint8 picture for each time."""
    width, height = view.size
    panel = swatch(stage.swatch, width // 3, height) if stage.swatch and width >= 3 else None
    view = replace(view, size=(width - (0 if panel is None else panel.shape[1]), height))
    scene = Scene(stage, view, repeats=len(times) > 1)
    walker = Walker(stage) if walks(stage) and not view.interactors else None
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


def still(stage: Stage, view: View) -> Array:
    return next(frames(stage, view, [view.time]))


def loop_seconds(stage: Stage) -> float:
    """Whole crossings of the wind map at its true speed, where those fit in a few seconds."""
    walked = walks(stage)
    if not stage.sways:
        return LAP_SECONDS if walked else _WATER_LOOP
    shortest, longest = _WALKED_LOOPS if walked else (_SHORTEST_LOOP, _LONGEST_LOOP)
    if stage.shot:
        # Every frame of a whole scene is dear, to draw and to store, so its capsule jogs.
        shortest, longest = _SHOT_LOOPS
    crossing = stage.wind.scale / stage.wind.speed
    return min(crossing * math.ceil(shortest / crossing), longest)


def _moves(stage: Stage) -> bool:
    return stage.moves or walks(stage)


def frame_milliseconds(stage: Stage) -> int:
    """Scenes that move all over get fewer frames from software GL."""
    busy = stage.swatch or stage.scatters or any(prop.is_water for prop in stage.props)
    busy = busy or sum(len(part.mesh.triangles) for part in stage.parts if part.mesh.sway) > 1000
    return 80 if busy and context().device.software else 50


def loop(stage: Stage, view: View) -> Iterator[Array]:
    """The frames of one period, after the last of which the first follows exactly."""
    step = frame_milliseconds(stage) / 1000
    count = round(loop_seconds(stage) / step) if _moves(stage) else 1
    view = replace(view, period=count * step) if _moves(stage) else view
    # Four times the pixels cost a GPU nothing, and software GL most of a build.
    view = replace(view, supersample=view.supersample and not context().device.software)
    return frames(stage, view, [view.time + index * step for index in range(count)])


def picture_file(asset: Asset, view: View, suffix: str) -> bytes:
    """The bytes of a `.png` or `.jpg` still, or of a `.webp` loop."""
    return _encoded(stage_for(asset, view.camera.lod), view, suffix)


def bundle_previews(
    asset: Asset, view: View, looped: bool = True, thumbnail: bool = False
) -> dict[str, bytes]:
    stage = stage_for(asset, view.camera.lod)
    picture = still(stage, view)
    files = {"preview.png": encode_png(picture[..., :3])}
    if thumbnail:
        small = io.BytesIO()
        _rgb(picture).reduce(_THUMBNAIL_SHRINK).save(small, "JPEG", quality=88)
        files["thumbnail.jpg"] = small.getvalue()
    if looped and _moves(stage):
        files["preview.webp"] = _encoded(stage, replace(view, size=LOOP_SIZE), ".webp")
    return files


def _rgb(picture: Array) -> Image.Image:
    """Pillow drops the alpha much faster than it reads a slice without it."""
    return Image.fromarray(picture).convert("RGB")


def _encoded(stage: Stage, view: View, suffix: str) -> bytes:
    if suffix == ".png":
        return encode_png(still(stage, view)[..., :3])
    file = io.BytesIO()
    if suffix != ".webp":
        _rgb(still(stage, view)).save(file, "JPEG", quality=92)
    elif math.prod(view.size) > _MOST_LOOP_PIXELS or max(view.size) >= 2**14:
        raise AssetgenError("A loop may be up to 3840x2160 pixels. Ask for a smaller --size.")
    else:
        first, *rest = (_rgb(frame) for frame in loop(stage, view))
        timing = {"duration": frame_milliseconds(stage), "loop": 0}
        first.save(file, "WEBP", save_all=True, append_images=rest, quality=85, method=1, **timing)
    return file.getvalue()


def tried_device() -> Device:
    card = Part(geometry.crossed_cards(), Material(Foliage(), wind=Wind()))
    picture = still(stage_for(Asset(card)), View(size=(32, 32), backdrop=False))
    if not picture.any():
        raise no_gl(f"{context().device.renderer} drew an empty test frame")
    return context().device
