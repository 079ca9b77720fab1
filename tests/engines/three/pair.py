"""Any recipe or asset, drawn by the preview and by three.js from one camera."""

import tempfile
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from assetgen import Asset, engines, geometry, make
from assetgen.asset.detail import lod_groups
from assetgen.bundle.storage.store import store
from tests.bundle.samples import packed
from tests.engines.three.browser import decoded

# A script for `Pair.three`. The preview has no anisotropic filtering, which sharpens long leaves.
ISOTROPIC = """
    for (const { material } of bundle.getObjectsByProperty("isMesh", true)) {
      for (const { value } of Object.values(material.controls)) {
        if (value.isTexture) value.anisotropy = 1;
      }
    }
"""


class Pair:
    """Pictures are (height, width, 4) floats from 0 to 255, with coverage as alpha."""

    def __init__(self, browser, source, settings=None, windmap_set=1):
        self.browser = browser
        self.asset = source if isinstance(source, Asset) else make(source, settings=settings)
        self.folder = Path(tempfile.mkdtemp(dir=browser.site)) / "prés #1"
        files = packed(self.asset, "prés", windmap_set)
        engines.equip(files, ("three",))
        store(self.folder, files, False)

    def preview(self, asset=None, **view):
        """`view` holds fields of a View. Another `asset` is seen from the same camera."""
        from assetgen.renderer.context import context

        return context().current_renderer().frame(self._scene(view, asset)).astype(float)

    def three(self, script="", renderer=None, **view):
        return picture(self.run(f"{script}; return shoot()", renderer, **view))

    def run(self, script, renderer=None, **view):
        scene = self._scene(view)
        seen, view = scene.uniforms(), scene.view
        data = {
            "folder": self.browser.url(self.folder),
            "renderer": renderer or {},
            "size": view.size,
            "time": view.time,
            "unlit": view.mode == "unlit",
            "interactors": [*map(asdict, view.interactors)],
            "trail": [*map(asdict, view.trail)],
            "pose": seen["u_camera_pose"].ravel().tolist(),
            "fov": scene.layout.field_of_view,
            "clip": seen["u_clip"],
            "centre": (np.zeros(3) + seen["u_centre"]).tolist(),
            "reach": seen["u_span"],
        }
        return self.browser.run(script, data)

    def _scene(self, view, asset=None):
        from assetgen.preview.layouts import layout_for
        from assetgen.renderer.context import context
        from assetgen.renderer.layout import Placement
        from assetgen.renderer.scene import Scene
        from assetgen.renderer.view import View

        context()
        asset = asset or self.asset
        # Without the scenery that the preview adds, and the bundle does not hold.
        placements = [
            Placement(part, geometry.poses(at=part.at), group=group, level=level)
            for group in lod_groups([asset.parts, *asset.lods])
            for level, parts in enumerate(group.levels)
            for part in parts
        ]
        layout = replace(layout_for(self.asset), placements=placements, scatters=asset.scatters)
        usual = {"size": (400, 300), "mode": "unlit", "time": 1.7}
        return Scene(layout, View(supersample=False, backdrop=False, **usual | view))


def picture(shot):
    black, white = map(decoded, shot)
    alpha = 255 - (white - black).mean(axis=2, keepdims=True)
    return np.dstack([black * 255 / np.maximum(alpha, 1), alpha])


def overlap(first, second):
    """Shared coverage over joint coverage."""
    a, b = first[..., 3], second[..., 3]
    assert (a > 127).sum() > 500, "there is next to nothing to compare"
    return np.minimum(a, b).sum() / np.maximum(a, b).sum()


def colour_gap(first, second):
    """The mean difference, out of 255, in the worst channel of each pixel that both fill."""
    both = (first[..., 3] > 250) & (second[..., 3] > 250)
    assert both.sum() > 500, "there is next to nothing to compare"
    return np.abs(first - second)[both, :3].max(axis=1).mean()
