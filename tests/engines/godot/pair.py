"""A bundle in the project, drawn by the preview and by Godot from one camera."""

import numpy as np

from assetgen.asset.bounds import box, chunk_rest_bounds
from tests.engines.godot.session import Shot
from tests.engines.three import pair as three

# The preview's light from the sky, on a surface that faces halfway up.
_AMBIENT = (0.29, 0.335, 0.39)


class Pair(three.Pair):
    """`preview` is inherited. Every `view` holds fields of a View, and is unlit unless it says."""

    def __init__(self, project, subject, asset):
        self.project, self.asset, self._top = project, asset, project.folder / subject
        (scene,) = (each for each in self._top.glob("*/*.tscn") if each.stem != "environment")
        self.folder, self.scene = scene.parent, project.address(scene)

    def shared(self, name):
        """The address of a file in `godot/`, which a library keeps outside the bundle."""
        (file,) = self._top.glob(f"*/godot/{name}")
        return self.project.address(file)

    @property
    def bounds(self):
        """The low and high corners of the asset at rest."""
        points = [part.mesh.positions + part.at for part in self.asset.parts]
        points += [chunk_rest_bounds(each).reshape(-1, 3) for each in self.asset.scatters]
        return box(np.concatenate(points)).tolist()

    def previewed_lod(self, **view):
        """The level that the preview chooses, as told by the triangles that it draws."""
        from assetgen.preview.layouts import layout_for
        from assetgen.renderer.context import context
        from assetgen.renderer.scene import Scene

        scene = Scene(layout_for(self.asset, lod=-1), self._scene(view).view)
        renderer = context().current_renderer()
        renderer.frame(scene)
        levels = (self.asset.parts, *self.asset.lods)
        counts = [sum(len(part.mesh.triangles) for part in level) for level in levels]
        return counts.index(renderer.triangles_drawn)

    def godot(self, renderer="forward_plus", **view):
        return self.photo(renderer, **view).picture

    def photo(self, renderer="forward_plus", **view):
        (photo,) = self.project.session(renderer).take(self.shot(**view))
        return photo

    def shot(self, script="", properties=None, shadows=True, supersample=1, **view):
        scene = self._scene(view)
        seen, view = scene.uniforms(), scene.view
        pose, light = seen["u_camera_pose"], {}
        if view.mode == "shaded":
            reach = np.linalg.norm(pose[:3, 3] - seen["u_centre"]) + seen["u_span"]
            energy = max(*scene.sky.sunlight, 1e-9)
            sun = {
                "towards": seen["u_to_sun"].tolist(),
                "colour": np.divide(scene.sky.sunlight, energy).tolist(),
                "energy": energy,
                "shadow_distance": float(reach) * shadows,
            }
            light = {"sun": sun, "ambient": _AMBIENT}
        return Shot(
            scene=self.scene,
            properties=properties or {},
            script=script,
            size=view.size,
            supersample=supersample,
            time=view.time,
            pose=pose[:3].T.tolist(),
            fov=scene.layout.field_of_view,
            clip=seen["u_clip"],
            interactor_scene=self.shared("interactor.tscn"),
            interactors=view.interactors,
            trail=view.trail,
            **light,
        )
