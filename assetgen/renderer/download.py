"""Reads pictures back from the GPU while it draws the next one."""

import ctypes
from collections.abc import Callable

import numpy as np
from OpenGL import GL
from OpenGL.raw.GL.VERSION.GL_1_0 import glReadPixels

from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.renderer.gpu import Target

_PACK = GL.GL_PIXEL_PACK_BUFFER


class Downloads:
    def __init__(self) -> None:
        self._spare: list[int] = []

    def start(self, target: Target) -> Callable[[], Array]:
        """Starts reading the target. Call the result once to get its pixels."""
        width, height = target.size
        pixels = np.empty((height, width, 4), np.uint8)
        buffer = self._spare.pop() if self._spare else GL.glGenBuffers(1)
        target.bind()
        GL.glBindBuffer(_PACK, buffer)
        if GL.glGetBufferParameteriv(_PACK, GL.GL_BUFFER_SIZE) != pixels.nbytes:
            GL.glBufferData(_PACK, pixels.nbytes, None, GL.GL_STREAM_READ)
        glReadPixels(0, 0, width, height, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, ctypes.c_void_p(0))
        GL.glBindBuffer(_PACK, 0)
        GL.glFlush()

        def finish() -> Array:
            GL.glBindBuffer(_PACK, buffer)
            if not (mapped := GL.glMapBuffer(_PACK, GL.GL_READ_ONLY)):
                raise AssetgenError("The GL device cannot hand back the picture. Lower the size.")
            rows = (ctypes.c_ubyte * pixels.nbytes).from_address(mapped)
            pixels[::-1] = np.ctypeslib.as_array(rows).reshape(pixels.shape)
            GL.glUnmapBuffer(_PACK)
            GL.glBindBuffer(_PACK, 0)
            self._spare.append(buffer)
            return pixels

        return finish

    def delete(self) -> None:
        while self._spare:
            GL.glDeleteBuffers(1, [self._spare.pop()])
