"""The passes of one frame: shadows, the opaque scene, what reads that, and the turn to sRGB."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from OpenGL import GL

from assetgen.asset import Instances, Random, Texture
from assetgen.core.arrays import Array
from assetgen.images.noise.fractal import noise
from assetgen.renderer.adapter import BaseRenderer
from assetgen.renderer.backend import is_software, rasterises_slowly
from assetgen.renderer.blocks import FRAME, BlockBuffer
from assetgen.renderer.capsules import Capsules
from assetgen.renderer.download import Downloads
from assetgen.renderer.draw_order import front_to_back
from assetgen.renderer.far_leaves import FarLeaves
from assetgen.renderer.field_primitive import FieldPrimitive
from assetgen.renderer.fields import Fields
from assetgen.renderer.gpu import FLOAT_DEPTH, SAMPLES, GpuRecords, GpuTexture, Target
from assetgen.renderer.occlusion import Candidates, Occlusion, Survivors
from assetgen.renderer.primitive import Primitive
from assetgen.renderer.program import DrawState, Programs, can_compute
from assetgen.renderer.scene import Scene
from assetgen.renderer.screen import Screen
from assetgen.renderer.trail import TrailMap

_COLOUR_AND_DEPTH = GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT
_MOST_SUPERSAMPLED = 1920 * 1080
# Colour, depth and the shadow map's depth.
_FORMATS = (GL.GL_RGBA16F, FLOAT_DEPTH, FLOAT_DEPTH)
_LEAN_FORMATS = (GL.GL_SRGB8_ALPHA8, GL.GL_DEPTH_COMPONENT24, GL.GL_DEPTH_COMPONENT16)
_AT_REST = {"u_time": 0, "u_interactor_count": 0, "u_pushed_box": 0}


class Renderer(BaseRenderer):
    def __init__(self) -> None:
        super().__init__()
        self.culls_hidden = can_compute()
        self._programs = Programs()
        name = GL.glGetString(GL.GL_RENDERER).decode()
        self.screen = Screen(self._programs, computes=self.culls_hidden and not is_software(name))
        self.computes_far_leaves = self.culls_hidden and rasterises_slowly(name)
        self._far_leaves = FarLeaves(self._programs, self.screen)
        self._occlusion: Occlusion | None = None
        self._frame = BlockBuffer(FRAME)
        self._uploaded: object = None
        """The layout whose meshes and textures are on the GPU."""
        self._textures: dict[Texture, GpuTexture] = {}
        self._records: dict[Instances, GpuRecords] = {}
        self._largest_side = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_SIZE))
        self._drawn: Sequence[Primitive] = ()
        self._kept: object = None
        """The scene and view whose unmoving passes the targets still hold."""
        self._kept_shadows: dict[int, Any] = {}
        """What each shadow map that does not move was drawn for."""
        self._trail, self._capsules = TrailMap(), Capsules()
        self.downloads = Downloads()
        # The ground's mottling.
        self._grain = Texture(noise(Random(), 256, octaves=6), "mask", tiles=True, bits=16)

    def frame(self, scene: Scene) -> Array:
        """(height, width, 4) uint8 sRGB."""
        return self.draw(scene).read()

    def draw(self, scene: Scene) -> Target:
        """Draws the scene. The target that it returns holds the picture until the next draw."""
        large = self._drawn_size(scene)
        colour, depth, shadow_depth = _LEAN_FORMATS if scene.is_lean else _FORMATS
        sampled = self.screen.target("sampled", large, colour, depth, SAMPLES)
        if scene.hides_backdrop:
            # The GPU can do this while Python plans the frame.
            self.screen.clear(scene, sampled)
            GL.glFlush()
        state = self.prepare(scene)
        shown = (scene.layout, replace(scene.view, time=0), scene.pose.tobytes())
        fresh, self._kept = self._kept != shown, None
        shadows = self.screen.target("shadow", scene.shadows.size, None, shadow_depth)
        state.textures["u_shadow_map"] = shadows.depth
        if relit := fresh or scene.shadows_move:
            self._shadow_pass(scene, state, shadows)
            GL.glFlush()
        if scene.shaft_strength:
            state.textures["u_shafts"] = self.screen.shafts(scene, state, relit)

        GL.glEnable(GL.GL_FRAMEBUFFER_SRGB)
        GL.glEnable(GL.GL_DEPTH_TEST)
        changed = self._opaque_pass(scene, state, sampled, fresh)
        if readers := [each for each in scene.primitives if each.reads_scene]:
            state.textures["u_behind"] = self.screen.behind(scene, state, sampled, changed)
            self._draw_all(scene, readers, state)
        if scene.view.mode == "wireframe":
            GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_LINE)
            self._draw_all(scene, scene.primitives, state, bare="WIRE_PASS")
            GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_FILL)
        finished = self.screen.finish(scene, state, sampled)
        self._kept = shown
        self._drawn = scene.primitives
        return finished

    @property
    def triangles_drawn(self) -> int:
        """The triangles sent for the last picture, not counting its shadows."""
        return sum(each.triangles * each.copies(0) for each in self._drawn)

    def prepare(self, scene: Scene) -> DrawState:
        """Uploads what the scene needs, frees the rest, and binds the frame's uniforms."""
        if self._uploaded != (scene, scene.layout):
            self._uploaded = None
            self._upload(scene)
            self._uploaded = (scene, scene.layout)
        self._capsules.place(scene.view.interactors)
        size = self._drawn_size(scene)
        scene.plan(rows=size[1], computes=self.computes_far_leaves)
        self._frame.set(scene.uniforms() | scene.shadows.uniforms | {"u_drawn_size": size})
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
        # Those with the same textures share a table, which tells a draw that it needs no others.
        tables: dict[object, dict[str, GpuTexture]] = {}
        for each in (self._capsules, *scene.primitives):
            own = {name: self._textures[texture] for name, texture in each.maps.items()}
            if isinstance(each, FieldPrimitive):
                own["u_records"] = self._records[each.instances]
            self.textures_of[each] = tables.setdefault(tuple(own.items()), own)
        self._programs.drop_unworn({each.shader for each in scene.primitives})

    def delete(self) -> None:
        for owned in (self._textures, self._records):
            while owned:
                owned.popitem()[1].delete()
        self._uploaded = None
        if self._occlusion:
            self._occlusion.delete()
        self._programs.delete()
        self.screen.delete()
        self._far_leaves.delete()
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
        shadows, eye = scene.shadows, scene.pose[:3, 3]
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

    def _opaque_pass(self, scene: Scene, state: DrawState, target: Target, fresh: bool) -> bool:
        """Draws all that does not read the scene, and says if that differs from the last frame."""
        drawn = self._with_capsules(scene.primitives)
        opaque = [each for each in drawn if not each.reads_scene]
        if scene.hides_backdrop:
            # Front to back, so that the depth test spares most of the ground and the backdrop.
            target.bind()
            cull = partial(self._cull, scene.fields, state, target) if self.culls_hidden else None
            hills = partial(self._depth_pass, scene, state)
            leaves = partial(self._far_leaves.draw, scene, state, target, self.textures_of)
            order = front_to_back(opaque, scene.fields, cull, hills, leaves)
            self._draw_all(scene, order, state)
            self.screen.backdrop(scene, state, target)
            return True
        moving = [each for each in opaque if each.moves]
        unmoving = [each for each in opaque if not each.moves]
        kept = None
        # Only loops keep a copy: a supersampled still's would be large, and never read.
        if scene.repeats and not scene.shadows_move and scene.view.mode != "wind_map":
            kept = self.screen.target("kept", *target.layout)
        if fresh or not kept:
            self.screen.clear(scene, kept or target)
            self.screen.backdrop(scene, state, target)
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
        wanted = program = None
        for each in primitives:
            if not each.copies(shadows):
                continue
            fragment, defines = each.templates(mode, shadows > 0)
            if not program or wanted != (fragment, defines, each.shader):
                wanted = fragment, defines, each.shader
                if bare:
                    fragment, defines = "wire.frag", (*defines, bare)
                program = self._programs.get("mesh.vert", fragment, defines + shared, each.shader)
                state.cull_back_faces(not (shadows or each.shader.two_sided))
            state.use(program, self.textures_of[each])
            each.draw(shadows)
