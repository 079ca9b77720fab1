"""The picture in the window, drawn by the renderer of the stills."""

from itertools import chain
from time import perf_counter

from OpenGL import GL

from assetgen.asset import Asset, Texture
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects.effect import STOCK_FOLDER, stock_sources
from assetgen.preview.layouts import layout_for
from assetgen.preview.swatch import swatch
from assetgen.renderer import sources
from assetgen.renderer.gpu import GpuTexture, Target
from assetgen.renderer.renderer import Renderer
from assetgen.renderer.scene import Scene
from assetgen.renderer.trail import TrailMap
from assetgen.renderer.view import View
from assetgen.viewer.orbit import Orbit
from assetgen.viewer.session import Built
from assetgen.viewer.watch import Watch

SWATCH_SIDE = 256
# A shader that does not compile, one that reads a uniform we lack, and a missing include.
_SHADER_MISTAKES = (RuntimeError, KeyError, OSError, UnicodeError, AssetgenError, GL.GLError)


class LiveRenderer(Renderer):
    def draw_with_new_shaders(self, scene: Scene) -> Target:
        """Keeps the earlier programs if the files now on disk cannot draw this scene."""
        stock_sources.cache_clear()
        trail, self._trail = self._trail, TrailMap()
        programs, self._programs, self._kept = self._programs, {}, None
        try:
            return self.draw(scene)
        except _SHADER_MISTAKES:
            trail, self._trail = self._trail, trail
            programs, self._programs = self._programs, programs
            raise
        finally:
            trail.delete()
            for each in programs.values():
                each.delete()


class Canvas:
    def __init__(self) -> None:
        self.renderer = LiveRenderer()
        self.picture: Target | None = None
        """The last good frame."""
        self.swatch: GpuTexture | None = None
        self.orbit: Orbit | None = None
        """None frames the asset afresh."""
        self.milliseconds = 0.0
        self.mistake = ""
        self._scene: Scene | None = None
        self._laid_out: object = None
        self._effects: object = None
        self._drawn: object = None
        self._shaders_saved = False
        self._watch = Watch(lambda: chain(sources.FOLDER.iterdir(), STOCK_FOLDER.rglob("*.glsl")))

    def look_at_files(self) -> None:
        self._shaders_saved |= self._watch.changed()

    def show(self, built: Built, asset: Asset, view: View) -> None:
        """Draws only if something differs from the last frame."""
        scene = self._scene_for(built, asset, view)
        pose = self._aim(scene)
        wanted = (scene, asset, view, pose.tobytes())
        if wanted == self._drawn and not self._shaders_saved:
            return
        self._drawn, start = wanted, perf_counter()
        try:
            if self._shaders_saved:
                self._shaders_saved, self._drawn, self.mistake = False, None, ""
                self._keep(self.renderer.draw_with_new_shaders(scene))
            else:
                self._keep(self.renderer.draw(scene))
        except _SHADER_MISTAKES as error:
            unset = isinstance(error, KeyError)
            self.mistake = f"A shader reads {error}, which nothing sets." if unset else str(error)
            GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_FILL)
        GL.glFinish()
        self.milliseconds += ((perf_counter() - start) * 1000 - self.milliseconds) * 0.3

    def _scene_for(self, built: Built, asset: Asset, view: View) -> Scene:
        layout, lod = built.layout, max(view.camera.lod, 0) if asset.lods else 0
        if not self._scene or self._laid_out != (layout, lod) or not self.orbit:
            self._scene = Scene(layout_for(built.asset, lod) if lod else layout, view)
            self._laid_out, self._effects = (layout, lod), built.asset.effects
            if self.swatch:
                self.swatch.delete()
            flat = swatch(layout.swatch, SWATCH_SIDE, SWATCH_SIDE) if layout.swatch else None
            self.swatch = None if flat is None else GpuTexture.of(Texture(flat[..., :3], "mask"))
        self._scene.view = view
        if asset.effects != self._effects:
            self._scene.retune(layout_for(asset, view.camera.lod))
            self._effects = asset.effects
        return self._scene

    def _aim(self, scene: Scene) -> Array:
        node = scene.main_camera_node
        if not self.orbit:
            self.orbit = Orbit.of(scene.get_pose(node), box(scene.layout.subject).mean(axis=0))
        scene.set_pose(node, pose := self.orbit.pose)
        node.camera.znear, node.camera.zfar = self.orbit.distance / 50, self.orbit.distance * 400
        return pose

    def _keep(self, drawn: Target) -> None:
        if self.picture and self.picture.size != drawn.size:
            self.picture.delete()
            self.picture = None
        self.picture = self.picture or Target(drawn.size, GL.GL_RGBA8, None)
        drawn.resolve_into(self.picture)
