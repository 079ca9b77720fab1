"""The GL calls that a frame makes thousands of times, without PyOpenGL's check after each.

That check takes three quarters of a call's time. GL keeps an error until somebody asks, so the
next checked call still raises it.
"""

from collections.abc import Callable
from ctypes import c_int, c_ssize_t, c_uint
from typing import Any

from OpenGL.platform import PLATFORM


def _unchecked(name: str, *arguments: Any) -> Callable[..., None]:
    """It is looked up when first called, as Windows needs a context for that."""
    function: Callable[..., None] = PLATFORM.nullFunction(
        name, PLATFORM.GL, resultType=None, argTypes=arguments, extension="GL_VERSION_GL_4_1"
    )
    return function


active_texture = _unchecked("glActiveTexture", c_uint)
bind_texture = _unchecked("glBindTexture", c_uint, c_uint)
bind_buffer = _unchecked("glBindBuffer", c_uint, c_uint)
bind_buffer_base = _unchecked("glBindBufferBase", c_uint, c_uint, c_uint)
bind_vertex_array = _unchecked("glBindVertexArray", c_uint)
use_program = _unchecked("glUseProgram", c_uint)
integer_attribute = _unchecked("glVertexAttribIPointer", c_uint, c_int, c_uint, c_int, c_ssize_t)
draw_instanced = _unchecked("glDrawElementsInstanced", c_uint, c_int, c_uint, c_ssize_t, c_int)
draw_indirect = _unchecked("glMultiDrawElementsIndirect", c_uint, c_uint, c_ssize_t, c_int, c_int)
dispatch = _unchecked("glDispatchCompute", c_uint, c_uint, c_uint)
uniform_pair = _unchecked("glUniform2i", c_int, c_int, c_int)
