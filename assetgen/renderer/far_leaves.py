"""Draws far foliage and impostors with compute shaders, on a GPU that rasterises slowly.

Their triangles are small and cover each pixel many times over, which is the worst case for a GPU's
rasteriser. They are drawn into samples of their own, which one pass then adds to the picture.
"""

import math
from collections.abc import Mapping, Sequence

from OpenGL import GL

from assetgen.renderer import unchecked
from assetgen.renderer.draw_order import Draw
from assetgen.renderer.gpu import GpuTexture, Target
from assetgen.renderer.primitive import Primitive
from assetgen.renderer.program import DrawState, Programs
from assetgen.renderer.scene import Scene
from assetgen.renderer.screen import Screen

# The triangles that a group takes, and the threads that share each. A dispatch lasts as long as its
# slowest group, so larger triangles get more.
_FOR_TREES, _FOR_SMALL_PLANTS = (8, 128), (16, 8)
_MOST_GROUPS = 65535
# Fewer groups would leave cores idle, so several layers of them then share each triangle's pixels.
_BUSY_GROUPS, _MOST_LAYERS = 1000, 8
# As in far_leaves.comp. The mesh's buffers follow.
_SAMPLES, _BATCHES, _MESH = range(3)
_STORAGE = GL.GL_SHADER_STORAGE_BUFFER


class _Samples(GpuTexture):
    """Four words for each pixel. Compute shaders write the buffer, and the last pass reads it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size, self.kind = size, GL.GL_TEXTURE_BUFFER
        self.id, self.buffer = int(GL.glGenTextures(1)), int(GL.glGenBuffers(1))
        GL.glBindBuffer(self.kind, self.buffer)
        GL.glBufferData(self.kind, 16 * math.prod(size), None, GL.GL_DYNAMIC_COPY)
        self.bind(0)
        GL.glTexBuffer(self.kind, GL.GL_RGBA32UI, self.buffer)

    def delete(self) -> None:
        super().delete()
        GL.glDeleteBuffers(1, [self.buffer])


class FarLeaves:
    def __init__(self, programs: Programs, screen: Screen) -> None:
        self._programs, self._screen = programs, screen
        self._samples: _Samples | None = None

    def draw(
        self,
        scene: Scene,
        state: DrawState,
        target: Target,
        textures_of: Mapping[Primitive, Mapping[str, GpuTexture]],
        draws: Sequence[Draw],
    ) -> None:
        samples = self._start(state, target)
        unchecked.bind_buffer_base(_STORAGE, _BATCHES, scene.fields.picture.uploaded())
        shared = tuple(scene.defines)
        for each, first, end, _ in draws:
            triangles, team = _FOR_SMALL_PLANTS if each.is_small else _FOR_TREES
            defines = each.templates("shaded", shadows=False)[1] + shared
            defines += (f"TRIANGLES {triangles}", f"TEAM {team}")
            program = self._programs.get(None, "far_leaves.comp", defines, each.shader)
            state.use(program, textures_of[each])
            each.values.bind()
            each.field_values[0].bind()
            for binding, buffer in enumerate(each.mesh_buffers, _MESH):
                unchecked.bind_buffer_base(_STORAGE, binding, buffer)
            groups = math.ceil(each.batch_indices / (3 * triangles))
            layers = min(math.ceil(_BUSY_GROUPS / (groups * (end - first))), _MOST_LAYERS)
            for start in range(first, end, _MOST_GROUPS):
                unchecked.uniform_pair(0, start, each.vertices)
                unchecked.dispatch(groups, min(end - start, _MOST_GROUPS), layers)
        self._finish(state, target, samples)

    def delete(self) -> None:
        if self._samples:
            self._samples.delete()
        self._samples = None

    def _start(self, state: DrawState, target: Target) -> _Samples:
        if not self._samples or self._samples.size != target.size:
            self.delete()
            self._samples = _Samples(target.size)
        # A texture may be read once it is no longer being drawn to.
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
        unchecked.bind_buffer_base(_STORAGE, _SAMPLES, self._samples.buffer)
        program = self._programs.get(None, "leaf_samples.frag", ())
        state.use(program, {"u_sample_depths": target.depth})
        width, height = target.size
        unchecked.dispatch(math.ceil(width / 16), math.ceil(height / 8), 1)
        GL.glMemoryBarrier(GL.GL_SHADER_STORAGE_BARRIER_BIT)
        return self._samples

    def _finish(self, state: DrawState, target: Target, samples: _Samples) -> None:
        GL.glMemoryBarrier(GL.GL_ALL_BARRIER_BITS)
        target.bind()
        self._screen.fill("leaf_samples.frag", state, u_leaf_samples=samples)
