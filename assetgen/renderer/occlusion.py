"""Leaves out the copies of plants that are hidden by what a frame has drawn so far.

It reads this frame's depth and errs towards drawing, so it never changes the picture. The GPU
keeps the results to itself, and Python does not wait for them.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from OpenGL import GL

from assetgen.core.arrays import Array
from assetgen.renderer import unchecked
from assetgen.renderer.batch_list import BATCH_BYTES
from assetgen.renderer.gpu import Target
from assetgen.renderer.program import DrawState, Program

# As in occlusion.comp.
_COPIES_A_COMMAND, _COMMAND_BYTES, _TILE, _CELLS_A_TILE = 128, 32, 32, 273
_DEPTHS, _SPHERES, _SURVIVORS, _COMMANDS, _BATCHES = range(5)
_STORAGE = GL.GL_SHADER_STORAGE_BUFFER


class Candidates(NamedTuple):
    """The batches of one draw, each of a single copy."""

    first: int
    end: int
    indices: int
    """Of a copy's mesh."""
    first_sphere: int
    """The place of its field's first copy among the spheres."""


class Survivors(NamedTuple):
    """What is left of one draw. It holds until the next cull."""

    buffer: int
    first_command: int
    commands: int

    def draw(self, location: int) -> None:
        unchecked.bind_buffer(GL.GL_ARRAY_BUFFER, self.buffer)
        unchecked.integer_attribute(location, 4, GL.GL_INT, 0, 0)
        start = _COMMAND_BYTES * self.first_command
        unchecked.draw_indirect(
            GL.GL_TRIANGLES, GL.GL_UNSIGNED_INT, start, self.commands, _COMMAND_BYTES
        )


class Occlusion:
    def __init__(self) -> None:
        self._reduce = Program(None, "occlusion.comp", ("DEPTHS",))
        self._test = Program(None, "occlusion.comp")
        self._buffers = [int(each) for each in GL.glGenBuffers(_BATCHES)]
        self._sizes = [0] * len(self._buffers)
        self._spheres: Array | None = None

    def cull(
        self,
        state: DrawState,
        target: Target,
        spheres: Array,
        batches: int,
        draws: Sequence[Candidates],
    ) -> list[Survivors]:
        """Tests the draws, whose batches are in that buffer, against the target's depth."""
        survivors, commands = [], list[int]()
        for first, end, indices, first_sphere in draws:
            starts = range(first, end, _COPIES_A_COMMAND)
            survivors.append(Survivors(self._buffers[_SURVIVORS], len(commands) // 8, len(starts)))
            for start in starts:
                commands += indices, 0, 0, 0, start, end, first_sphere, 0
        columns, rows = (math.ceil(side / _TILE) for side in target.size)
        if spheres is not self._spheres:
            self._spheres = spheres
            self._upload(_SPHERES, spheres)
        self._upload(_COMMANDS, np.array(commands, np.int32))
        self._reserve(_DEPTHS, 4 * _CELLS_A_TILE * columns * rows)
        self._reserve(_SURVIVORS, BATCH_BYTES * max(each.end for each in draws))
        for binding, buffer in enumerate((*self._buffers, batches)):
            unchecked.bind_buffer_base(_STORAGE, binding, buffer)

        # A texture may be read once it is no longer being drawn to.
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
        GL.glMemoryBarrier(GL.GL_ALL_BARRIER_BITS)
        state.use(self._reduce, {"u_sample_depths": target.depth})
        GL.glDispatchCompute(columns, rows, 1)
        GL.glMemoryBarrier(GL.GL_SHADER_STORAGE_BARRIER_BIT)
        state.use(self._test, {"u_sample_depths": target.depth})
        GL.glDispatchCompute(len(commands) // 8, 1, 1)
        GL.glMemoryBarrier(GL.GL_ALL_BARRIER_BITS)
        target.bind()
        unchecked.bind_buffer(GL.GL_DRAW_INDIRECT_BUFFER, self._buffers[_COMMANDS])
        return survivors

    def delete(self) -> None:
        self._reduce.delete()
        self._test.delete()
        GL.glDeleteBuffers(len(self._buffers), self._buffers)

    def _upload(self, binding: int, data: Array) -> None:
        unchecked.bind_buffer(_STORAGE, self._buffers[binding])
        GL.glBufferData(_STORAGE, data.nbytes, data.tobytes(), GL.GL_STREAM_DRAW)

    def _reserve(self, binding: int, size: int) -> None:
        if size > self._sizes[binding]:
            self._sizes[binding] = 2 * size
            unchecked.bind_buffer(_STORAGE, self._buffers[binding])
            GL.glBufferData(_STORAGE, 2 * size, None, GL.GL_DYNAMIC_COPY)
