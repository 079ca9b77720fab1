"""Runs the real shaders: vertices come back by transform feedback, pixels by rendering.

Use these only in tests that have the `gl` fixture.
"""

import ctypes
from dataclasses import replace
from functools import cache

import numpy as np

from assetgen import SceneWind, Texture, geometry
from assetgen.formats.gust_map import default_wind_map
from assetgen.preview.layouts import layout_for
from assetgen.renderer.layout import Layout, Placement
from assetgen.renderer.view import Camera, View


def steady(gust):
    """A wind map that is the same everywhere."""
    return Texture(np.full((4, 4), float(gust)), "wind", tiles=True, bits=16)


def vertices(part, *, poses=None, wind=None, wind_map=None, **view):
    """World positions and normals, each (instances, vertices, 3), after the vertex shader."""
    from OpenGL import GL

    from assetgen.renderer.context import context
    from assetgen.renderer.scene import Scene

    placement = Placement(part, geometry.poses() if poses is None else poses)
    layout = Layout(
        [placement],
        part.mesh.positions,
        wind=wind or SceneWind(),
        wind_map=wind_map or default_wind_map(),
    )
    scene = Scene(layout, View(**view))
    renderer = context().current_renderer()
    (primitive,) = scene.primitives
    # Now, since making it would unbind one of the program's textures.
    target = _scratch_target()
    state = renderer.prepare(scene)
    program = _recording_program(primitive.defines, primitive.shader)
    state.use(program, renderer.textures_of[primitive])
    primitive.values.bind()

    result = np.empty((len(placement.poses), len(part.mesh.positions), 2, 3), np.float32)
    buffer, kind = GL.glGenBuffers(1), GL.GL_TRANSFORM_FEEDBACK_BUFFER
    GL.glBindBufferBase(kind, 0, buffer)
    GL.glBufferData(kind, result.nbytes, None, GL.GL_STREAM_READ)
    target.bind()
    primitive.bind()
    GL.glBeginTransformFeedback(GL.GL_POINTS)
    GL.glDrawArraysInstanced(GL.GL_POINTS, 0, result.shape[1], result.shape[0])
    GL.glEndTransformFeedback()
    GL.glGetBufferSubData(kind, 0, result.nbytes, result.ctypes.data_as(ctypes.c_void_p))
    GL.glDeleteBuffers(1, [buffer])
    return result[:, :, 0].astype(float), result[:, :, 1].astype(float)


@cache
def _scratch_target():
    from OpenGL import GL

    from assetgen.renderer.gpu import Target

    return Target((1, 1), GL.GL_RGBA8, None)


@cache
def _recording_program(defines, shader):
    from OpenGL import GL

    from assetgen.renderer.program import Program

    program = Program("mesh.vert", "wire.frag", defines, shader)
    names = (ctypes.c_char_p * 2)(b"v_position", b"v_normal")
    names = ctypes.cast(names, ctypes.POINTER(ctypes.POINTER(ctypes.c_char)))
    GL.glTransformFeedbackVaryings(program.id, 2, names, GL.GL_INTERLEAVED_ATTRIBS)
    program.link()
    return program


def picture(subject, *, azimuth=None, elevation=None, zoom=1.0, size=(160, 160), **view):
    """RGBA in 0..1 of an asset or a layout, without supersampling. The angles are absolute."""
    from assetgen.preview.pictures import still

    layout = subject if isinstance(subject, Layout) else layout_for(subject)
    angles = {"azimuth": azimuth, "elevation": elevation}
    layout = replace(layout, **{key: value for key, value in angles.items() if value is not None})
    view = View(size=size, camera=Camera(zoom=zoom), **{"supersample": False} | view)
    return still(layout, view) / 255
