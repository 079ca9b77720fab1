"""The passes of one frame: shadows, the opaque scene, what reads that, and the turn to sRGB."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from OpenGL import GL

from assetgen.asset import Instances, Random, Texture
from assetgen.core.arrays import Array
from assetgen.effects.shader import Shader
from assetgen.images.noise.fractal import noise
from assetgen.renderer.adapter import BaseRenderer
from assetgen.renderer.blocks import FRAME, BlockBuffer
from assetgen.renderer.capsules import Capsules
from assetgen.renderer.download import Downloads
from assetgen.renderer.draw_order import front_to_back
from assetgen.renderer.field import FieldPrimitive, Fields
from assetgen.renderer.gpu import FLOAT_DEPTH, SAMPLES, GpuRecords, GpuTexture, Target
from assetgen.renderer.occlusion import Candidates, Occlusion, Survivors
from assetgen.renderer.primitive import Primitive
from assetgen.renderer.program import DrawState, Program, can_compute
from assetgen.renderer.scene import Scene
from assetgen.renderer.trail import TrailMap

_COLOUR_AND_DEPTH = GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT
_MOST_SUPERSAMPLED = 1920 * 1080
# Colour, depth and the shadow map's depth.
_FORMATS = (GL.GL_RGBA16F, FLOAT_DEPTH, FLOAT_DEPTH)
_LEAN_FORMATS = (GL.GL_SRGB8_ALPHA8, GL.GL_DEPTH_COMPONENT24, GL.GL_DEPTH_COMPONENT16)
_SHAFT_TILES, _SHAFT_TEXELS = 4, 192 * 108  # Tiles each way as in air.glsl, and texels in each.
_AT_REST = {"u_time": 0, "u_interactor_count": 0, "u_pushed_box": 0}


class Renderer(BaseRenderer):
    def __init__(self, software: bool = False) -> None:
        super().__init__()
        self.culls_hidden = can_compute()
        self.computes_passes = self.culls_hidden and not software
        """Software GL runs a pass sooner as a fragment shader."""
        self._occlusion: Occlusion | None = None
        self._frame = BlockBuffer(FRAME)
        self._uploaded: object = None
        """The layout whose meshes and textures are on the GPU."""
        self._programs: dict[tuple[Any, ...], Program] = {}
        self._textures: dict[Texture, GpuTexture] = {}
        self._records: dict[Instances, GpuRecords] = {}
        self._targets: dict[str, Target] = {}
        self._largest_side = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_SIZE))
        self.triangles_drawn = 0
        """The triangles sent for the last picture, not counting its shadows."""
        self._kept: object = None
        """The scene and view whose unmoving passes the targets still hold."""
        self._kept_shadows: dict[int, Any] = {}
        """What each shadow map that does not move was drawn for."""
        self._trail, self._capsules = TrailMap(), Capsules()
        self.downloads = Downloads()
        self._no_attributes = GL.glGenVertexArrays(1)
        # The ground's mottling.
        self._grain = Texture(noise(Random(), 256, octaves=6), "mask", tiles=True, bits=16)

    def frame(self, scene: Scene) -> Array:
        """(height, width, 4) uint8 sRGB."""
        return self.draw(scene).read()

    def draw(self, scene: Scene) -> Target:
        """Draws the scene. The target that it returns holds the picture until the next draw."""
        large = self._drawn_size(scene)
        colour, depth, shadow_depth = _LEAN_FORMATS if scene.is_lean else _FORMATS
        sampled = self._target("sampled", large, colour, depth, SAMPLES)
        resolved = self._target("resolved", large, colour, None)
        finished = self._target("finished", scene.view.size, GL.GL_RGBA8, None)
        if scene.hides_backdrop:
            # The GPU can do this while Python plans the frame.
            # A backdrop leaves no pixel bare, and four samples of colour are slow to clear.
            sampled.clear(colour=not scene.view.backdrop)
            GL.glFlush()
        state = self.prepare(scene)
        camera = scene.main_camera_node
        shown = (scene.layout, replace(scene.view, time=0), camera.matrix.tobytes())
        fresh, self._kept = self._kept != shown, None
        shadows = self._target("shadow", scene.shadows.size, None, shadow_depth)
        state.textures["u_shadow_map"] = shadows.depth
        if relit := fresh or scene.shadows_move:
            self._shadow_pass(scene, state, shadows)
            GL.glFlush()
        if scene.shaft_strength:
            state.textures["u_shafts"] = self._shafts(scene, state, relit)

        GL.glEnable(GL.GL_FRAMEBUFFER_SRGB)
        GL.glEnable(GL.GL_DEPTH_TEST)
        changed = self._opaque_pass(scene, state, sampled, fresh)
        if readers := [each for each in scene.primitives if each.reads_scene]:
            state.textures["u_behind"] = self._behind(state, sampled, changed)
            self._draw_all(scene, readers, state)
        if scene.view.mode == "wireframe":
            GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_LINE)
            self._draw_all(scene, scene.primitives, state, bare="WIRE_PASS")
            GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_FILL)
        sampled.resolve_into(resolved)
        GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)
        GL.glDisable(GL.GL_DEPTH_TEST)
        creases = self._creases(scene, state, sampled) if scene.has_contact_shading else {}
        rays = self._rays(scene, state, resolved) if scene.shaft_strength else {}
        switches = ["CONTACT"] * bool(creases) + ["RAYS"] * bool(rays)
        read = {"u_picture": resolved.colour} | creases | rays
        self._pass(finished, "finish.frag", state, *switches, **read)
        self._kept = shown
        self.triangles_drawn = sum(
            len(each.placement.part.mesh.triangles) * each.copies(False)
            for each in scene.primitives
        )
        return finished

    def prepare(self, scene: Scene) -> DrawState:
        """Uploads what the scene needs, frees the rest, and binds the frame's uniforms."""
        if self._uploaded != (scene, scene.layout):
            self._uploaded = None
            self._upload(scene)
            self._uploaded = (scene, scene.layout)
        self._capsules.place(scene.view.interactors)
        scene.plan(rows=self._drawn_size(scene)[1])
        self._frame.set(scene.uniforms() | scene.shadows.uniforms)
        self._trail.update(scene.view, scene.layout.push.recovery, self._frame)
        return DrawState(
            {
                "u_wind_map": self._textures[scene.layout.wind_map],
                "u_grain": self._textures[self._grain],
                "u_trail_map": self._trail.texture,
            }
        )

    def _upload(self, scene: Scene) -> None:
        self.upload_meshes(scene)
        needed = {scene.layout.wind_map, self._grain, *scene.maps, *self._capsules.maps.values()}
        for texture in self._textures.keys() - needed:
            self._textures.pop(texture).delete()
        self._textures |= {each: GpuTexture.of(each) for each in needed - self._textures.keys()}
        scattered = {each.instances for each in scene.fields.primitives}
        for instances in self._records.keys() - scattered:
            self._records.pop(instances).delete()
        self._records |= {
            each: GpuRecords(each.records) for each in scattered - self._records.keys()
        }
        self.textures_of: dict[Primitive, dict[str, GpuTexture]] = {}
        for each in (self._capsules, *scene.primitives):
            self.textures_of[each] = {name: self._textures[t] for name, t in each.maps.items()}
            if isinstance(each, FieldPrimitive):
                self.textures_of[each]["u_records"] = self._records[each.instances]
        # Each reload of a user's effect makes another shader.
        worn = {each.shader for each in scene.primitives}
        for key, program in list(self._programs.items()):
            if program.shader and not program.shader.is_stock and program.shader not in worn:
                self._programs.pop(key).delete()

    def _program(
        self,
        vertex: str | None,
        fragment: str,
        defines: tuple[str, ...],
        shader: Shader | None = None,
    ) -> Program:
        key = (vertex, fragment, defines, shader)
        if not (program := self._programs.get(key)):
            program = self._programs[key] = Program(*key)
        return program

    def delete(self) -> None:
        for owned in (self._programs, self._textures, self._records, self._targets):
            while owned:
                owned.popitem()[1].delete()
        self._uploaded = None
        if self._occlusion:
            self._occlusion.delete()
        self._frame.delete()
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

    def _shadow_pass(self, scene: Scene, state: DrawState, target: Target) -> None:
        target.depth.bind(0)
        target.depth.set(GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
        target.bind()
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LEQUAL)
        # What stands between a map and the sun is pressed flat onto its near side.
        GL.glEnable(GL.GL_DEPTH_CLAMP)
        GL.glEnable(GL.GL_SCISSOR_TEST)
        shadows, eye = scene.shadows, scene.main_camera_node.matrix[:3, 3]
        shown = (scene, scene.layout, scene.view.camera, scene.view.size, target)
        before, self._kept_shadows = self._kept_shadows, {}
        kept: dict[int, object] = {}
        try:
            for index, each in enumerate(shadows.maps):
                square = (shadows.lefts[index], 0, each.side, each.side)
                if not each.moves:
                    # Casters take their LODs from the eye, but a step of it changes few of them.
                    kept[index] = (shown, square, each, (eye // (each.size[0] / 8)).tolist())
                    if before.get(index) == kept[index]:
                        continue
                GL.glViewport(*square)
                GL.glScissor(*square)
                GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
                unpushed = {} if each.moves else _AT_REST
                with self._frame.changed({"u_shadow_matrix": shadows.matrices[index]} | unpushed):
                    casters = self._with_capsules(scene.casters) if each.moves else scene.casters
                    self._draw_all(scene, casters, state, shadows=index + 1)
        finally:
            GL.glDisable(GL.GL_DEPTH_CLAMP)
            GL.glDisable(GL.GL_SCISSOR_TEST)
        self._kept_shadows = kept

    def _shafts(self, scene: Scene, state: DrawState, relit: bool) -> GpuTexture:
        """How much fog lies in shadow, by place in the picture and by distance."""
        width, height = scene.view.size
        shrink = max(2, math.sqrt(width * height / _SHAFT_TEXELS))
        size = (_SHAFT_TILES * math.ceil(width / shrink), _SHAFT_TILES * math.ceil(height / shrink))
        slices, sums = (
            self._target(name, size, GL.GL_RG16F, None) for name in ("slices", "shafts")
        )
        if relit:
            slices.bind()
            self._fill("shafts.frag", state, "CASCADES")
            sums.bind()
            self._fill("shafts.frag", state, "SUM", u_slices=slices.colour)
        return sums.colour

    def _rays(self, scene: Scene, state: DrawState, picture: Target) -> dict[str, GpuTexture]:
        width, height = scene.view.size
        rays = self._target("rays", (width // 4 + 1, height // 4 + 1), GL.GL_R16F, None)
        self._pass(rays, "rays.frag", state, u_picture=picture.colour)
        return {"u_rays": rays.colour}

    def _creases(self, scene: Scene, state: DrawState, drawn: Target) -> dict[str, GpuTexture]:
        """The textures from which the last pass takes its contact shading."""
        width, height = scene.view.size
        size = (math.ceil(width / 2), math.ceil(height / 2))
        depths = self._target("depths", size, GL.GL_R32F, None)
        rough, smooth = (self._target(name, size, GL.GL_R8, None) for name in ("rough", "smooth"))
        read = {"u_sample_depths": drawn.depth, "u_depths": depths.colour}
        self._pass(depths, "contact.frag", state, "DEPTH", **read)
        self._pass(rough, "contact.frag", state, **read)
        self._pass(smooth, "contact.frag", state, "BLUR", u_creases=rough.colour, **read)
        return read | {"u_creases": smooth.colour}

    def _opaque_pass(self, scene: Scene, state: DrawState, target: Target, fresh: bool) -> bool:
        """Draws all that does not read the scene, and says if that differs from the last frame."""
        drawn = self._with_capsules(scene.primitives)
        opaque = [each for each in drawn if not each.reads_scene]
        moving = [each for each in opaque if each.moves]
        unmoving = [each for each in opaque if not each.moves]
        if scene.hides_backdrop:
            # Front to back, so that the depth test spares most of the ground and the backdrop.
            target.bind()
            cull = partial(self._cull, scene.fields, state, target) if self.culls_hidden else None
            hills = partial(self._depth_pass, scene, state)
            self._draw_all(scene, front_to_back(opaque, scene.fields.picture, cull, hills), state)
            if scene.view.backdrop:
                self._backdrop(scene, state, target, "DRAWN_LAST")
            return True
        kept = None
        # Only loops keep a copy: a supersampled still's would be large, and never read.
        if scene.repeats and not scene.shadows_move and scene.view.mode != "wind_map":
            kept = self._target("kept", *target.layout)
        if fresh or not kept:
            (kept or target).clear()
            if scene.view.backdrop:
                self._backdrop(scene, state, target)
            self._draw_all(scene, unmoving, state)
        if kept:
            kept.resolve_into(target, _COLOUR_AND_DEPTH)
        target.bind()
        self._draw_all(scene, moving, state)
        return fresh or not kept or bool(moving)

    def _cull(
        self, fields: Fields, state: DrawState, target: Target, draws: Sequence[Candidates]
    ) -> list[Survivors]:
        self._occlusion = self._occlusion or Occlusion()
        return self._occlusion.cull(state, target, fields.spheres, fields.picture.uploaded(), draws)

    def _depth_pass(self, scene: Scene, state: DrawState) -> None:
        """Lays down the depth of hills and walls, which hide plants but are shaded after them."""
        GL.glColorMask(False, False, False, False)
        # A little behind where it is, so that it passes the test when its turn comes.
        GL.glEnable(GL.GL_POLYGON_OFFSET_FILL)
        GL.glPolygonOffset(1, 4)
        try:
            self._draw_all(scene, scene.occluders, state, bare="DEPTH_PASS")
        finally:
            GL.glDisable(GL.GL_POLYGON_OFFSET_FILL)
            GL.glColorMask(True, True, True, True)

    def _backdrop(self, scene: Scene, state: DrawState, target: Target, *defines: str) -> None:
        """Ground and sky are drawn apart, as software GL would work out both for every pixel."""
        width, height = target.size
        row = round(scene.horizon * height)
        GL.glEnable(GL.GL_SCISSOR_TEST)
        try:
            for half, bottom, rows in (("GROUND", 0, row), ("ABOVE", row, height - row)):
                if rows:
                    GL.glScissor(0, bottom, width, rows)
                    self._fill("backdrop.frag", state, half, *defines, *scene.defines)
        finally:
            GL.glDisable(GL.GL_SCISSOR_TEST)

    def _behind(self, state: DrawState, opaque: Target, changed: bool) -> GpuTexture:
        target = self._target("behind", opaque.size, GL.GL_RGBA32F, None)
        if changed:
            read = {"u_samples": opaque.colour, "u_sample_depths": opaque.depth}
            self._pass(target, "behind.frag", state, **read)
        opaque.bind()
        return target.colour

    def _draw_all(
        self,
        scene: Scene,
        primitives: Iterable[Primitive],
        state: DrawState,
        shadows: int = 0,
        bare: str = "",
    ) -> None:
        """`bare` names a pass that draws the triangles without their surface."""
        mode, shared = scene.view.mode, tuple(scene.defines)
        for each in primitives:
            if not each.copies(shadows):
                continue
            fragment, defines = each.templates(mode, shadows > 0)
            if bare:
                fragment, defines = "wire.frag", (*defines, bare)
            program = self._program("mesh.vert", fragment, defines + shared, each.shader)
            state.cull_back_faces(not (shadows or each.shader.two_sided))
            state.use(program, self.textures_of[each])
            each.draw(shadows)

    def _pass(
        self, target: Target, fragment: str, state: DrawState, *defines: str, **textures: GpuTexture
    ) -> None:
        """Fills a target with a shader that includes pass.glsl, in the quicker of its two ways."""
        target.bind()
        if not self.computes_passes:
            self._fill(fragment, state, *defines, **textures)
            return
        (width, height), stored, *_ = target.layout
        assert stored
        state.use(self._program(None, fragment, defines), textures)
        GL.glBindImageTexture(0, target.colour.id, 0, False, 0, GL.GL_WRITE_ONLY, stored)
        GL.glDispatchCompute(math.ceil(width / 16), math.ceil(height / 8), 1)
        GL.glMemoryBarrier(GL.GL_ALL_BARRIER_BITS)

    def _fill(self, fragment: str, state: DrawState, *defines: str, **textures: GpuTexture) -> None:
        """Runs a fragment shader over the whole target."""
        state.use(self._program("screen.vert", fragment, defines), textures)
        GL.glBindVertexArray(self._no_attributes)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)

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
