"""Reads vertices back from the real vertex shader, by transform feedback."""

import ctypes
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from OpenGL import GL

from assetgen.core.arrays import Array
from assetgen.effects.shader import Shader
from assetgen.renderer.context import context
from assetgen.renderer.gpu import Target
from assetgen.renderer.layout import Layout
from assetgen.renderer.program import Program
from assetgen.renderer.scene import Scene
from assetgen.renderer.view import View

_FEEDBACK = GL.GL_TRANSFORM_FEEDBACK_BUFFER


def moved_vertices(layout: Layout, view: View, times: Iterable[float]) -> Iterator[Array]:
    """At each time, (copies, vertices, 2, 3) positions and normals of the layout's one part."""
    scene, renderer = Scene(layout, view), context().current_renderer()
    (placement,), (primitive,) = layout.placements, scene.primitives
    shape = len(placement.poses), len(placement.part.mesh.positions), 2, 3
    program, target = _recorder(renderer, primitive.defines, primitive.shader)
    buffer = GL.glGenBuffers(1)
    try:
        for time in times:
            scene.view = replace(view, time=time)
            renderer.prepare(scene).use(program, renderer.textures_of[primitive])
            primitive.values.bind()
            result = np.empty(shape, np.float32)
            GL.glBindBufferBase(_FEEDBACK, 0, buffer)
            GL.glBufferData(_FEEDBACK, result.nbytes, None, GL.GL_STREAM_READ)
            target.bind()
            primitive.bind()
            GL.glBeginTransformFeedback(GL.GL_POINTS)
            GL.glDrawArraysInstanced(GL.GL_POINTS, 0, shape[1], shape[0])
            GL.glEndTransformFeedback()
            address = result.ctypes.data_as(ctypes.c_void_p)
            GL.glGetBufferSubData(_FEEDBACK, 0, result.nbytes, address)
            yield result
    finally:
        GL.glDeleteBuffers(1, [buffer])


@cache
def _recorder(_: object, defines: tuple[str, ...], shader: Shader) -> tuple[Program, Target]:
    """One for each renderer. Drawing needs a framebuffer, though nothing here reads it."""
    program = Program("mesh.vert", "wire.frag", defines, shader)
    names = (ctypes.c_char_p * 2)(b"v_position", b"v_normal")
    pointer = ctypes.cast(names, ctypes.POINTER(ctypes.POINTER(ctypes.c_char)))
    GL.glTransformFeedbackVaryings(program.id, 2, pointer, GL.GL_INTERLEAVED_ATTRIBS)
    program.link()
    return program, Target((1, 1), GL.GL_RGBA8, None)
