"""The process's one GL context."""

import atexit
from functools import cache

from OpenGL import GL

from assetgen.renderer.adapter import BaseContext, platforms
from assetgen.renderer.backend import NEEDED_VERSION, Device, brief, choose_backend, no_gl
from assetgen.renderer.renderer import Renderer


class Context(BaseContext):
    """pyrender's offscreen context, on the device that we chose and with our renderer."""

    def open(self) -> Renderer:
        backend, cause = choose_backend(), "no device"
        for name, platform in platforms(backend.kind, backend.devices).items():
            try:
                self.start(platform)
                version = tuple(map(GL.glGetIntegerv, (GL.GL_MAJOR_VERSION, GL.GL_MINOR_VERSION)))
            except Exception as error:  # pyrender, pyglet and PyOpenGL each raise their own kinds
                cause = f"{name} gave no context ({brief(error)})"
                continue
            text = (GL.glGetString(key).decode() for key in (GL.GL_RENDERER, GL.GL_VERSION))
            self.device = Device(name, *text)
            if version >= NEEDED_VERSION:
                self.renderer = Renderer()
                return self.renderer
            cause = f"{self.device.renderer} has only version {self.device.version}"
        raise no_gl(cause)

    def current_renderer(self) -> Renderer:
        self.make_current()
        return self.renderer


@cache
def context() -> Context:
    opened = Context()
    # Left to the garbage collector, it would be freed after the GL modules are gone.
    atexit.register(opened.delete)
    return opened
