"""The picture in the window, drawn by the renderer of the stills."""

from collections.abc import Callable
from itertools import chain
from time import perf_counter

from OpenGL import GL

from assetgen.asset import Asset, Texture
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Controls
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
# GLSL that does not compile, a sampler or generated include that we lack, and a missing file.
_SHADER_MISTAKES = (AssetgenError, KeyError, OSError, GL.GLError)


class LiveRenderer(Renderer):
    def draw_with_new_shaders(self, scene: Scene) -> Target:
        """Keeps the earlier programs if the files now on disk cannot draw this scene."""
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
        self._stock_mistake = self._scene_mistake = ""
        self._scene: Scene | None = None
        self._good: Scene | None = None
        """The last scene that could be drawn. It stands in for `_broken`."""
        self._broken: object = None
        self._laid_out: object = None
        self._effects: object = None
        self._drawn: object = None
        self._shaders_saved = False
        self._watch = Watch(lambda: chain(sources.FOLDER.iterdir(), STOCK_FOLDER.rglob("*.glsl")))

    @property
    def mistake(self) -> str:
        return self._stock_mistake or self._scene_mistake

    def look_at_files(self) -> None:
        self._shaders_saved |= self._watch.changed()

    def show(self, built: Built, asset: Asset, view: View) -> None:
        """Draws only if something differs from the last frame."""
        newest = self._scene_for(built, asset, view)
        # Compiling is slow, so what has failed is not tried again until something changes.
        attempt = (newest, newest.layout, view.mode)
        scene = self._good if attempt == self._broken else newest
        if self._shaders_saved:
            self._reload_shaders(view)
            return
        if not scene or (scene is newest and attempt == self._broken):
            return
        scene.view = view
        wanted = (scene, asset, view, self._aim(scene).tobytes())
        if wanted == self._drawn:
            return
        self._drawn, start = wanted, perf_counter()
        if mistake := self._draw(self.renderer.draw, scene):
            self._broken, self._scene_mistake = attempt, mistake
        elif scene is newest:
            self._good, self._broken, self._scene_mistake = scene, None, ""
        GL.glFinish()
        self.milliseconds += ((perf_counter() - start) * 1000 - self.milliseconds) * 0.3

    def _reload_shaders(self, view: View) -> None:
        self._shaders_saved, self._drawn, self._broken = False, None, None
        stock_sources.cache_clear()
        if self._good:
            self._good.view = view
            self._stock_mistake = self._draw(self.renderer.draw_with_new_shaders, self._good)

    def _draw(self, draw: Callable[[Scene], Target], scene: Scene) -> str:
        """Keeps the picture, or returns what went wrong."""
        try:
            self._keep(draw(scene))
        except _SHADER_MISTAKES as error:
            GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_FILL)
            GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)
            unset = isinstance(error, KeyError)
            return f"A shader reads {error}, which nothing sets." if unset else str(error)
        return ""

    def _scene_for(self, built: Built, asset: Asset, view: View) -> Scene:
        layout, lod = built.layout, view.camera.lod if asset.lods else 0
        if not self._scene or self._laid_out != (layout, lod) or not self.orbit:
            self._scene = Scene(layout_for(built.asset, lod) if lod else layout, view)
            self._laid_out, self._effects = (layout, lod), _controls(built.asset)
            if self.swatch:
                self.swatch.delete()
            flat = swatch(layout.swatch, SWATCH_SIDE, SWATCH_SIDE) if layout.swatch else None
            self.swatch = None if flat is None else GpuTexture.of(Texture(flat[..., :3], "mask"))
            self._aim(self._scene)
        if _controls(asset) != self._effects:
            self._scene.retune(layout_for(asset, lod))
            self._effects = _controls(asset)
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


def _controls(asset: Asset) -> list[Controls]:
    return [*asset.effects, asset.lit_by]
