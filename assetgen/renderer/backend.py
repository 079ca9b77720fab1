"""Chooses how to reach OpenGL. This has to happen before PyOpenGL's first import."""

import ctypes.util
import importlib
import os
import re
import sys
from dataclasses import dataclass
from functools import cache
from typing import Literal

from assetgen.core.errors import AssetgenError
from assetgen.renderer import cocoa, egl

NEEDED_VERSION = (4, 1)
_VARIABLE = "PYOPENGL_PLATFORM"
_SOFTWARE_NAMES = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


@dataclass(frozen=True)
class Backend:
    kind: Literal["egl", "osmesa", "window"]
    devices: tuple[int, ...] = ()
    """EGL devices to try, best first."""


@dataclass(frozen=True)
class Device:
    backend: str
    renderer: str
    version: str

    @property
    def software(self) -> bool:
        return is_software(self.renderer)


def is_software(renderer: str) -> bool:
    return any(name in renderer.lower() for name in _SOFTWARE_NAMES)


def rasterises_slowly(renderer: str) -> bool:
    """Whether it is one of NVIDIA's Hopper cards, of whose cores only a few can draw."""
    return bool(re.search(r"NVIDIA G?H\d{2,3}\b", renderer))


class NoOpenGL(AssetgenError):
    """This machine cannot draw any preview."""


def no_gl(cause: object) -> NoOpenGL:
    fix = "Install a graphics driver with OpenGL 4.1"
    if sys.platform == "linux":
        fix = (
            "Install Mesa (Debian, Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri; "
            "Fedora: dnf install mesa-libEGL mesa-libGL mesa-dri-drivers)"
        )
    return NoOpenGL(f"Previews need OpenGL: {cause}.\n{fix}, or build with --no-preview.")


def brief(error: Exception) -> str:
    """A driver's complaint, on one short line."""
    return " ".join(str(error).split())[:200] or type(error).__name__


@cache
def choose_backend() -> Backend:
    """A GPU through EGL if there is one, and software otherwise. Imports pyrender for it."""
    backend = best_backend()
    earlier = os.environ.get(_VARIABLE)
    if backend.kind != "window":
        os.environ[_VARIABLE] = backend.kind
    try:
        if sys.platform == "darwin":
            cocoa.start_in_background()
        importlib.import_module("assetgen.renderer.adapter")
    except (ImportError, OSError, AttributeError) as error:
        raise no_gl(f"pyrender did not load ({error})") from error
    finally:
        # Child processes choose for themselves.
        if earlier is None:
            os.environ.pop(_VARIABLE, None)
    return backend


def choose_window() -> bool:
    """Chooses the backend that the viewer needs. False if this process has another already."""
    if not choose_backend.cache_info().currsize:
        earlier = os.environ.pop(_VARIABLE, None)
        if sys.platform == "linux":
            # pyglet's windows are X11, even where PyOpenGL would guess EGL from Wayland.
            os.environ[_VARIABLE] = "glx"
        try:
            choose_backend()
        finally:
            os.environ.pop(_VARIABLE, None)
            if earlier is not None:
                os.environ[_VARIABLE] = earlier
    return choose_backend().kind == "window"


def best_backend() -> Backend:
    asked = os.environ.get(_VARIABLE)
    if asked == "osmesa":
        return Backend("osmesa")
    if sys.platform != "linux" or asked not in (None, "egl"):
        return Backend("window")
    if (pinned := os.environ.get("EGL_DEVICE_ID", "")).isdecimal():
        return Backend("egl", (int(pinned),))
    if devices := sorted(egl.working_devices(), key=lambda device: device[1]):
        return Backend("egl", tuple(index for index, _ in devices))
    if asked is None and ctypes.util.find_library("OSMesa"):
        return Backend("osmesa")
    if asked is None and os.environ.get("DISPLAY"):
        return Backend("window")
    raise no_gl("found no EGL device, no OSMesa and no display")
