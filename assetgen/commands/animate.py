"""The wind as a standard glTF animation, for tools that run none of our shaders."""

from typing import Annotated

import numpy as np

from assetgen.asset import Asset, Part
from assetgen.authoring.settings import Settings
from assetgen.bundle.pack import Packed
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Parameter, param
from assetgen.core.threads import one_blas_thread
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.meshes.placement import poses
from assetgen.renderer.backend import choose_backend
from assetgen.renderer.view import View

ANIMATE = Parameter(
    "animate", Annotated[bool, param("Also store the wind as a glTF animation; needs GL")], False
)
_FRAMES_A_SECOND = 24
# Every frame of every vertex is in memory at once.
MOST_VERTICES = 500_000


@one_blas_thread()
def animate(packed: Packed, asset: Asset, settings: Settings) -> None:
    """If the settings ask for it, adds one loop of the real shader's motion to the main GLB."""
    if not settings.get(ANIMATE.name):
        return
    model = packed.manifest.model
    if asset.scatters:
        raise AssetgenError("animate is for one plant, not a field. Animate the plant itself.")
    if not (model and asset.wind.speed and any(part.material.wind for part in asset.parts)):
        raise AssetgenError("animate would do nothing: nothing here moves in the wind.")
    if model.vertices > MOST_VERTICES:
        raise AssetgenError(
            f"animate takes up to {MOST_VERTICES:,} vertices, not {model.vertices:,}."
        )
    choose_backend()
    from assetgen.formats.gltf.morphs import add_loop
    from assetgen.formats.gltf.stand_ins import strip_stand_ins
    from assetgen.preview.layouts import layout_for
    from assetgen.preview.pictures import loop_seconds

    stored = GlbReader.decode(packed.read(model.file))
    # They would stand still while the plant moves under them.
    strip_stand_ins(stored)
    frames = round(loop_seconds(layout_for(asset)) * _FRAMES_A_SECOND)
    seconds = frames / _FRAMES_A_SECOND
    motions: dict[int, dict[int, Array]] = {}
    for node in packed.runtime.levels[0].nodes:
        primitives = stored.document["meshes"][node.mesh]["primitives"]
        into_node = np.linalg.inv(node.matrix[:3, :3]).T.astype(np.float32)
        for place, part in zip(node.materials, node.parts, strict=True):
            if not part.material.shader.moves_vertices:
                continue
            if "targets" in primitives[place]:
                raise AssetgenError(f"animate cannot move {node.name}, which has morph targets.")
            positions = stored.document["accessors"][primitives[place]["attributes"]["POSITION"]]
            offsets = _offsets(asset, part, seconds, frames) @ into_node
            sides = 2 if part.material.copies_back_faces and not model.supplied else 1
            if positions["count"] != sides * offsets.shape[1]:
                raise AssetgenError(f"animate cannot move {node.name}, whose bake splits its mesh.")
            motions.setdefault(node.index, {})[place] = np.tile(offsets, (sides, 1))
    glb = GlbWriter.extending(stored)
    add_loop(glb, "wind", seconds, motions)
    packed.add({model.file: glb.encode()})
    model.animated = True


def _offsets(asset: Asset, part: Part, seconds: float, frames: int) -> Array:
    """(frames, vertices, 3) from rest, through one loop that is `seconds` long."""
    from assetgen.formats.gust_map import default_wind_map
    from assetgen.renderer.layout import Layout, Placement
    from assetgen.renderer.readback import moved_vertices

    rest = part.mesh.positions + np.array(part.at, np.float32)
    placement, gusts = Placement(part, poses(at=part.at)), asset.wind_map or default_wind_map()
    layout = Layout([placement], rest, wind=asset.wind, wind_map=gusts)
    times = (frame * seconds / frames for frame in range(frames))
    moved = moved_vertices(layout, View(period=seconds), times)
    return np.array([each[0, :, 0] - rest for each in moved])
