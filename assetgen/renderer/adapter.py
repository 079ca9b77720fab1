"""The only module that imports pyrender, or relies on its private parts.

`backend.choose_backend()` imports this. A new version of pyrender needs checking only here.
"""

import importlib
import sys
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType
from typing import TYPE_CHECKING, Any

from OpenGL import GL

from assetgen.core.arrays import Array
from assetgen.renderer import unchecked


def _put_off(name: str, **known: object) -> ModuleType:
    """Stands for a module, and imports it when an attribute that is not known is first read."""

    def late(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return getattr(importlib.import_module(name), attribute)

    vars(placeholder := ModuleType(name)).update(known, __getattr__=late)
    return placeholder


def _import_lightly() -> ModuleType:
    """Puts off its Viewer, which needs X11, and two libraries that take longer than a preview."""
    if "pyrender" in sys.modules:
        return sys.modules["pyrender"]
    viewer = _put_off("pyrender.viewer", Viewer=None)
    placeholders = [viewer] + [_put_off("networkx")] * ("networkx" not in sys.modules)
    if "trimesh" not in sys.modules:
        turns = _put_off("trimesh.transformations")
        placeholders += [turns, _put_off("trimesh", transformations=turns)]
    sys.modules.update({each.__name__: each for each in placeholders})
    try:
        package = importlib.import_module("pyrender")
    finally:
        for each in placeholders:
            del sys.modules[each.__name__]

    def late(name: str) -> object:
        if name != "Viewer":
            raise AttributeError(name)
        return viewer.Viewer

    del vars(package)["Viewer"], vars(viewer)["Viewer"]
    vars(package)["__getattr__"] = late
    return package


if TYPE_CHECKING:
    import pyrender
else:
    pyrender = _import_lightly()

PerspectiveCamera = pyrender.PerspectiveCamera


class BaseScene:
    """As much of a scene as pyrender's renderer uploads. Ours have no hierarchy of nodes."""

    lights = ()

    def __init__(self, primitives: list[Any]) -> None:
        self.meshes = {pyrender.Mesh(primitives)}


class BasePrimitive(pyrender.Primitive):
    """A primitive that lays out its own vertex array."""

    def fill_vertex_array(self) -> None:
        """Called with a new vertex array bound."""
        raise NotImplementedError

    def release(self) -> None:
        """Called when it leaves the GPU, to free what `new_buffer` did not make."""

    def upload(self) -> None:
        self._vaid = int(GL.glGenVertexArrays(1))
        self.bind()
        self.fill_vertex_array()
        GL.glBindVertexArray(0)

    def bind(self) -> None:
        unchecked.bind_vertex_array(self._vaid)

    def new_buffer(self, target: int, data: Array) -> int:
        """Leaves it bound. It is freed with the primitive."""
        self._buffers.append(buffer := int(GL.glGenBuffers(1)))
        GL.glBindBuffer(target, buffer)
        GL.glBufferData(target, data.nbytes, data, GL.GL_STATIC_DRAW)
        return buffer

    def _add_to_context(self) -> None:
        self.upload()

    def _remove_from_context(self) -> None:
        self.release()
        super()._remove_from_context()


class BaseRenderer(pyrender.Renderer):
    def __init__(self) -> None:
        super().__init__(1, 1)

    def upload_meshes(self, scene: BaseScene) -> None:
        """Also frees those of the scene before."""
        self._update_context(scene, pyrender.RenderFlags.NONE)


class BaseContext(pyrender.OffscreenRenderer):
    """An offscreen context of one pixel. The renderer draws into framebuffers of its own."""

    def __init__(self) -> None:
        super().__init__(1, 1)

    def open(self) -> BaseRenderer:
        """Calls `start` until a platform will do, and returns the renderer to use on it."""
        raise NotImplementedError

    def start(self, platform: Callable[[], Any]) -> None:
        self._platform = platform()
        self._platform.init_context()
        self.make_current()

    def make_current(self) -> None:
        self._platform.make_current()

    def _create(self) -> None:
        self._renderer = self.open()


def platforms(kind: str, devices: tuple[int, ...]) -> dict[str, Callable[[], Any]]:
    """The ways to a context on a backend, by name and best first."""
    if kind == "egl":
        from pyrender.platforms import egl

        def on_device(index: int) -> Any:
            return egl.EGLPlatform(1, 1, egl.get_device_by_index(index))

        return {f"EGL device {index}": partial(on_device, index) for index in devices}
    if kind == "osmesa":
        from pyrender.platforms.osmesa import OSMesaPlatform

        return {"OSMesa": partial(OSMesaPlatform, 1, 1)}
    from pyrender.platforms.pyglet_platform import PygletPlatform

    return {"hidden window": partial(PygletPlatform, 1, 1)}


@cache
def window_class() -> Any:
    """The base of the viewer's window. It is made late, because it needs a display's libraries.

    A subclass defines `run_window`, which opens the window and runs the event loop, and
    `draw_frame`. No frame is asked for until it has called `adopt`.
    """

    class BaseWindow(pyrender.Viewer):
        def __init__(self, size: tuple[int, int]) -> None:
            super().__init__(pyrender.Scene(), size)

        def adopt(self, renderer: BaseRenderer) -> None:
            """The renderer is deleted when the window closes."""
            self._renderer: BaseRenderer | None = renderer

        @property
        def has_renderer(self) -> bool:
            return self._renderer is not None

        def _init_and_start_app(self) -> None:
            self._renderer = None
            self.run_window()

        def _render(self) -> None:
            self.draw_frame()

    return BaseWindow
