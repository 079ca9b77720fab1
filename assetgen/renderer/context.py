"""The process's one GL context."""

import atexit
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import pyrender
from OpenGL import GL

from assetgen.renderer.backend import NEEDED_VERSION, Backend, Device, brief, choose_backend, no_gl
from assetgen.renderer.renderer import Renderer


class Context(pyrender.OffscreenRenderer):
    """pyrender's offscreen context, on the device that we chose and with our renderer."""

    def _create(self) -> None:
        backend, cause = choose_backend(), "no device"
        for name, platform in _platforms(backend).items():
            try:
                self._platform = platform()
                self._platform.init_context()
                self._platform.make_current()
                version = tuple(map(GL.glGetIntegerv, (GL.GL_MAJOR_VERSION, GL.GL_MINOR_VERSION)))
            except Exception as error:  # pyrender, pyglet and PyOpenGL each raise their own kinds
                cause = f"{name} gave no context ({brief(error)})"
                continue
            text = (GL.glGetString(key).decode() for key in (GL.GL_RENDERER, GL.GL_VERSION))
            self.device = Device(name, *text)
            if version >= NEEDED_VERSION:
                self._renderer = Renderer(1, 1)
                return
            cause = f"{self.device.renderer} has only version {self.device.version}"
        raise no_gl(cause)

    def current_renderer(self) -> Renderer:
        self._platform.make_current()
        return self._renderer


def _platforms(backend: Backend) -> dict[str, Callable[[], Any]]:
    """Each is one pixel: the renderer draws into framebuffers of its own."""
    if backend.kind == "egl":
        from pyrender.platforms import egl

        def on_device(index: int) -> Any:
            return egl.EGLPlatform(1, 1, egl.get_device_by_index(index))

        return {f"EGL device {index}": partial(on_device, index) for index in backend.devices}
    if backend.kind == "osmesa":
        from pyrender.platforms.osmesa import OSMesaPlatform

        return {"OSMesa": partial(OSMesaPlatform, 1, 1)}
    from pyrender.platforms.pyglet_platform import PygletPlatform

    return {"hidden window": partial(PygletPlatform, 1, 1)}


@cache
def context() -> Context:
    opened = Context(1, 1)
    # Left to the garbage collector, it would be freed after the GL modules are gone.
    atexit.register(opened.delete)
    return opened
