"""The passes of one frame: shadows, the opaque scene in linear light, water, and the finish."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pyrender
from OpenGL import GL

from assetgen.asset import Instances, Random, Texture
from assetgen.core.arrays import Array
from assetgen.images.noise.fractal import noise
from assetgen.renderer.capsules import Capsules
from assetgen.renderer.download import Downloads
from assetgen.renderer.field import FieldPrimitive
from assetgen.renderer.gpu import FLOAT_DEPTH, SAMPLES, GpuRecords, GpuTexture, Target
from assetgen.renderer.primitive import Primitive
from assetgen.renderer.program import Program
from assetgen.renderer.scene import Scene
from assetgen.renderer.trail import TrailMap
from assetgen.renderer.view import MODES

_COLOUR_AND_DEPTH = GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT
_MOST_SUPERSAMPLED = 1920 * 1080
# Colour, depth and the shadow map's depth.
_FORMATS = (GL.GL_RGBA16F, FLOAT_DEPTH, FLOAT_DEPTH)
_LEAN_FORMATS = (GL.GL_SRGB8_ALPHA8, GL.GL_DEPTH_COMPONENT24, GL.GL_DEPTH_COMPONENT16)


class Renderer(pyrender.Renderer):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self._programs: dict[tuple[Any, ...], Program] = {}
        self._textures: dict[Texture, GpuTexture] = {}
        self._records: dict[Instances, GpuRecords] = {}
        self._targets: dict[str, Target] = {}
        self._largest_side = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_SIZE))
        self.triangles_drawn = 0
        """Sent for the last picture, not counting its shadows."""
        self._kept: object = None
        """The scene and view whose unmoving passes the targets still hold."""
        self._trail, self._capsules = TrailMap(), Capsules()
        self.downloads = Downloads()
        self._no_attributes = GL.glGenVertexArrays(1)
        # Clouds and the ground's mottling.
        self._grain = Texture(noise(Random(), 256, octaves=6), "mask", tiles=True, bits=16)

    def frame(self, scene: Scene) -> Array:
        """(height, width, 4) uint8 sRGB."""
        return self.draw(scene).read()

    def draw(self, scene: Scene) -> Target:
        """The target that holds the finished picture until the next one is drawn."""
        large = self._drawn_size(scene)
        colour, depth, shadow_depth = _LEAN_FORMATS if scene.is_lean else _FORMATS
        sampled = self._target("sampled", large, colour, depth, SAMPLES)
        resolved = self._target("resolved", large, colour, None)
        finished = self._target("finished", scene.view.size, GL.GL_RGBA8, None)
        if scene.hides_backdrop:
            # The GPU can do this while Python plans the frame.
            sampled.clear()
            GL.glFlush()
        values = self.prepare(scene)
        shown = (scene.layout, replace(scene.view, time=0), values["u_view_projection"].tobytes())
        fresh, self._kept = self._kept != shown, None
        shadows = self._target("shadow", (scene.shadow_side,) * 2, None, shadow_depth)
        if fresh or scene.shadows_move:
            self._shadow_pass(scene, values, shadows)
            GL.glFlush()
        values["u_shadow_map"] = shadows.depth

        GL.glEnable(GL.GL_FRAMEBUFFER_SRGB)
        GL.glEnable(GL.GL_DEPTH_TEST)
        changed = self._opaque_pass(scene, values, sampled, fresh)
        if water := [each for each in scene.primitives if each.placement.is_water]:
            values["u_behind"] = self._behind(values, sampled, changed)
            self._draw_all(scene, water, values)
        if scene.view.mode == "wireframe":
            GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_LINE)
            self._draw_all(scene, scene.primitives, values, "WIRE_PASS")
            GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_FILL)
        sampled.resolve_into(resolved)
        GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)
        finished.bind()
        GL.glDisable(GL.GL_DEPTH_TEST)
        self._fill("finish.frag", values | {"u_picture": resolved.colour})
        self._kept = shown
        self.triangles_drawn = sum(each.triangles for each in scene.primitives)
        return finished

    def prepare(self, scene: Scene) -> dict[str, Any]:
        """Uploads what the scene needs, frees the rest, and returns the shared uniforms."""
        self._update_context(scene, pyrender.RenderFlags.NONE)
        maps = {"u_wind_map": scene.layout.wind_map, "u_grain": self._grain}
        self._capsules.place(scene.view.interactors)
        drawn = self._with_capsules(scene.primitives)
        needed = {*maps.values(), *(t for each in drawn for t in each.maps.values())}
        for texture in self._textures.keys() - needed:
            self._textures.pop(texture).delete()
        self._textures |= {each: GpuTexture.of(each) for each in needed - self._textures.keys()}
        pushed = self._trail.uniforms(scene.view, scene.layout.push.recovery)
        scattered = {scatter.instances for scatter in scene.layout.scatters}
        for instances in self._records.keys() - scattered:
            self._records.pop(instances).delete()
        self._records |= {
            each: GpuRecords(each.records) for each in scattered - self._records.keys()
        }
        scene.plan_fields(rows=self._drawn_size(scene)[1])
        return scene.uniforms() | self._uploaded(maps) | pushed

    def program(self, vertex: str, fragment: str, *defines: str) -> Program:
        key = (vertex, fragment, defines)
        if key not in self._programs:
            self._programs[key] = Program(*key)
        return self._programs[key]

    def uniforms(self, primitive: Primitive, shared: Mapping[str, Any]) -> dict[str, Any]:
        return {**shared, **primitive.uniforms, **self._uploaded(primitive.maps)}

    def delete(self) -> None:
        for owned in (self._programs, self._textures, self._records, self._targets):
            while owned:
                owned.popitem()[1].delete()
        self.downloads.delete()
        self._trail.delete()
        self._capsules.delete()
        super().delete()

    def _with_capsules(self, primitives: list[Primitive]) -> list[Primitive]:
        return [self._capsules, *primitives] if self._capsules.shown else primitives

    def _drawn_size(self, scene: Scene) -> tuple[int, int]:
        width, height = scene.view.size
        fits = width * height <= _MOST_SUPERSAMPLED and 2 * max(width, height) <= self._largest_side
        return (2 * width, 2 * height) if scene.view.supersample and fits else (width, height)

    def _shadow_pass(self, scene: Scene, values: dict[str, Any], target: Target) -> None:
        target.depth.bind(0)
        target.depth.set(GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
        target.bind()
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LEQUAL)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
        from_sun = values | {"u_view_projection": values["u_shadow_matrix"]}
        self._draw_all(scene, self._with_capsules(scene.casters), from_sun, "SHADOW_PASS")

    def _opaque_pass(
        self, scene: Scene, values: dict[str, Any], target: Target, fresh: bool
    ) -> bool:
        """Leaves all but water in the target, and says if that differs from the last frame."""
        opaque = [
            each for each in self._with_capsules(scene.primitives) if not each.placement.is_water
        ]
        swaying = [each for each in opaque if each.placement.part.material.wind]
        if scene.hides_backdrop:
            # Front to back, so that the depth test spares most of the ground and the backdrop.
            target.bind()
            self._draw_all(scene, sorted(opaque, key=lambda each: each not in swaying), values)
            if scene.view.backdrop:
                self._fill("backdrop.frag", values, "DRAWN_LAST", *scene.defines)
            return True
        kept = None
        # Only loops keep a copy: a supersampled still's would be large, and never read.
        if scene.repeats and not scene.shadows_move and scene.view.mode != "wind_map":
            kept = self._target("kept", *target.layout)
        if fresh or not kept:
            (kept or target).clear()
            if scene.view.backdrop:
                self._fill("backdrop.frag", values, *scene.defines)
            self._draw_all(scene, [each for each in opaque if each not in swaying], values)
        if kept:
            kept.resolve_into(target, _COLOUR_AND_DEPTH)
        target.bind()
        self._draw_all(scene, swaying, values)
        return fresh or not kept or bool(swaying)

    def _behind(self, values: dict[str, Any], opaque: Target, changed: bool) -> GpuTexture:
        target = self._target("behind", opaque.size, GL.GL_RGBA32F, None)
        if changed:
            target.bind()
            samples = {"u_samples": opaque.colour, "u_sample_depths": opaque.depth}
            self._fill("behind.frag", values | samples)
        opaque.bind()
        return target.colour

    def _draw_all(
        self, scene: Scene, primitives: list[Primitive], values: dict[str, Any], *defines: str
    ) -> None:
        for primitive in primitives:
            self._draw(primitive, values, *defines, *scene.defines)

    def _draw(self, primitive: Primitive, values: dict[str, Any], *defines: str) -> None:
        if isinstance(primitive, FieldPrimitive):
            if not (planned := primitive.passes.get("SHADOW_PASS" in defines)):
                return
            values = values | planned[1] | {"u_records": self._records[primitive.instances]}
        culled = not primitive.two_sided and "SHADOW_PASS" not in defines
        (GL.glEnable if culled else GL.glDisable)(GL.GL_CULL_FACE)
        fragment = "wire.frag" if "WIRE_PASS" in defines else primitive.shader
        shaded = MODES[values["u_mode"]] == "shaded"
        if "BLADES" in primitive.defines and shaded and "SHADOW_PASS" not in defines:
            fragment = "blade.frag"
        program = self.program("mesh.vert", fragment, *primitive.defines, *defines)
        program.use(self.uniforms(primitive, values))
        primitive.draw(shadows="SHADOW_PASS" in defines)

    def _fill(self, fragment: str, values: dict[str, Any], *defines: str) -> None:
        """Runs a fragment shader over the whole target."""
        self.program("screen.vert", fragment, *defines).use(values)
        GL.glBindVertexArray(self._no_attributes)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)

    def _uploaded(self, maps: Mapping[str, Texture]) -> dict[str, GpuTexture]:
        return {name: self._textures[texture] for name, texture in maps.items()}

    def _target(
        self,
        name: str,
        size: tuple[int, int],
        colour: int | None,
        depth: int | None,
        samples: int = 0,
    ) -> Target:
        layout = (size, colour, depth, samples)
        if name in self._targets and self._targets[name].layout != layout:
            self._targets.pop(name).delete()
        if name not in self._targets:
            self._targets[name] = Target(*layout)
        return self._targets[name]
