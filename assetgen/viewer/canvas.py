"""The picture in the window, drawn by the renderer of the stills."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from time import perf_counter

import numpy as np
from OpenGL import GL

from assetgen.asset import Asset, Part, Texture
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects.effect import STOCK_FOLDER, stock_sources
from assetgen.engines.walking import WALKER
from assetgen.preview.layouts import layout_for
from assetgen.preview.swatch import swatch
from assetgen.renderer import sources
from assetgen.renderer.gpu import GpuTexture, Target
from assetgen.renderer.layout import Layout
from assetgen.renderer.renderer import Renderer
from assetgen.renderer.scene import Scene
from assetgen.renderer.trail import TrailMap
from assetgen.renderer.view import View
from assetgen.viewer.orbit import Orbit
from assetgen.viewer.session import Session
from assetgen.viewer.sources import Built
from assetgen.viewer.watch import Watch

SWATCH_SIDE = 256
"""In points. It has twice as many pixels, for dense displays."""
_WALKING_CLIP = 0.15, 6000.0
_SLOW_SECONDS = 0.04
# GLSL that does not compile, a sampler or generated include that we lack, and a missing file.
_SHADER_MISTAKES = (AssetgenError, KeyError, OSError, GL.GLError)


class LiveRenderer(Renderer):
    def draw_with_new_shaders(self, scene: Scene) -> Target:
        """Keeps the earlier programs if the files now on disk cannot draw this scene."""
        trail, self._trail = self._trail, TrailMap()
        programs, self._programs.compiled, self._kept = self._programs.compiled, {}, None
        try:
            return self.draw(scene)
        except _SHADER_MISTAKES:
            trail, self._trail = self._trail, trail
            programs, self._programs.compiled = self._programs.compiled, programs
            raise
        finally:
            trail.delete()
            for each in programs.values():
                each.delete()


class LiveScene(Scene):
    """A scene whose parts can be hidden, and whose light and weather can change cheaply."""

    def __init__(self, layout: Layout, view: View) -> None:
        super().__init__(layout, view)
        self._every = self.primitives

    def show(self, asset: Asset, hidden: set[Part]) -> None:
        """Takes the asset's scene-wide controls, and draws all but these parts."""
        weather = {"wind": asset.wind, "push": asset.push, "weather": asset.weather}
        self.layout = replace(self.layout, light=asset.lit_by, **weather)  # type: ignore[arg-type]
        self.primitives = [each for each in self._every if each.placement.part not in hidden]
        self._take_materials()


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
        self._scene: LiveScene | None = None
        self._good: LiveScene | None = None
        """The last scene that could be drawn. It stands in for `_broken`."""
        self._broken: object = None
        self._laid_out: object = None
        self._shown: object = None
        self._worn: list[Part] = []
        """The asset's parts as the scene has them."""
        self._rests_until = 0.0
        self._prepared: dict[tuple[Built, int], tuple[LiveScene, list[Part]]] = {}
        self._view = View()
        self._drawn: object = None
        self._shaders_saved = False
        self._watch = Watch.of(chain(sources.FOLDER.iterdir(), STOCK_FOLDER.rglob("*.glsl")))

    @property
    def mistake(self) -> str:
        return self._stock_mistake or self._scene_mistake

    def look_at_files(self) -> None:
        self._shaders_saved |= self._watch.changed()

    def prepare(self, built: Built) -> None:
        """Lays out a new build, on any thread: a scene needs no GL until it is drawn."""
        asset, view = built.shown(built.asset), self._view
        lod = _lod_of(asset, view)
        self._prepared = {(built, lod): _laid_out(asset, lod, view)}

    def show(self, session: Session, view: View, eyes: Array | None, may_rest: bool) -> None:
        """Draws only if something differs from the last frame. `eyes` is a walker's pose."""
        newest = self._scene_for(session, view)
        # Compiling is slow, so what has failed is not tried again until something changes.
        attempt = (newest, newest.layout, view.mode)
        scene = self._good if attempt == self._broken else newest
        if self._shaders_saved:
            self._reload_shaders(view)
            return
        if not scene or (scene is newest and attempt == self._broken):
            return
        scene.view = view
        wanted = (scene, scene.layout, view, self._aim(scene, eyes).tobytes())
        if wanted == self._drawn or (may_rest and perf_counter() < self._rests_until):
            return
        self._drawn, start = wanted, perf_counter()
        if mistake := self._draw(self.renderer.draw, scene):
            self._broken, self._scene_mistake = attempt, mistake
        elif scene is newest:
            self._good, self._broken, self._scene_mistake = scene, None, ""
        GL.glFinish()
        seconds = perf_counter() - start
        # Only quick frames flicker too fast to read.
        weight = 0.3 if max(seconds, self.milliseconds / 1000) < _SLOW_SECONDS else 1
        self.milliseconds += (seconds * 1000 - self.milliseconds) * weight
        # A slow picture leaves half of the time to the panel, and to any rebuild.
        self._rests_until = perf_counter() + min(seconds, 2) * (seconds > _SLOW_SECONDS)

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

    def _scene_for(self, session: Session, view: View) -> LiveScene:
        built, asset = session.built, session.asset
        lod, self._view = _lod_of(asset, view), view
        if not self._scene or self._laid_out != (built, lod):
            ready = self._prepared.pop((built, lod), None)
            self._scene, self._worn = ready or _laid_out(asset, lod, view)
            self._laid_out, self._shown = (built, lod), None
            if self.swatch:
                self.swatch.delete()
            texture, side = built.layout.swatch, 2 * SWATCH_SIDE
            flat = swatch(texture, side, side) if texture else None
            self.swatch = None if flat is None else GpuTexture.of(Texture(flat[..., :3], "mask"))
        if self._shown != (shown := (asset, session.hidden_parts)):
            if _looks(asset.all_parts) != _looks(self._worn):
                self._scene.retune(layout_for(asset, lod))
                self._worn = asset.all_parts
            self._scene.show(asset, {self._worn[index] for index in session.hidden_parts})
            self._shown = shown
        return self._scene

    def _aim(self, scene: LiveScene, eyes: Array | None) -> Array:
        layout = scene.layout
        if not self.orbit:
            scene.reset_camera()
            self.orbit = Orbit.of(scene.pose, box(layout.subject).mean(axis=0))
        camera, distance = scene.camera, self.orbit.distance
        if eyes is None:
            # Close to one plant of a scene, the hills behind it still have to show.
            far = max(distance * 400, _WALKING_CLIP[1] / 2 if layout.shot else 0)
            pose, lens, clip = self.orbit.pose, layout.field_of_view, (distance / 50, far)
        else:
            pose, lens, clip = eyes, WALKER.lens, _WALKING_CLIP
        scene.pose = pose
        camera.yfov, (camera.znear, camera.zfar) = np.radians(lens), clip
        return pose

    def _keep(self, drawn: Target) -> None:
        if self.picture and self.picture.size != drawn.size:
            self.picture.delete()
            self.picture = None
        self.picture = self.picture or Target(drawn.size, GL.GL_RGBA8, None)
        drawn.resolve_into(self.picture)


def _lod_of(asset: Asset, view: View) -> int:
    return view.camera.lod if asset.lods else 0


def _laid_out(asset: Asset, lod: int, view: View) -> tuple[LiveScene, list[Part]]:
    return LiveScene(layout_for(asset, lod), view), asset.all_parts


def _looks(parts: list[Part]) -> list[object]:
    return [(part.material.effects, part.material.textures) for part in parts]
