"""Asks libEGL for its devices. PyOpenGL cannot: importing it already fixes the backend."""

import ctypes
from ctypes import CFUNCTYPE, byref, c_char_p, c_int, c_uint, c_void_p
from typing import Any

_PLATFORM_DEVICE, _EXTENSIONS = 0x313F, 0x3055
_MOST_DEVICES = 64


def working_devices() -> list[tuple[int, bool]]:
    """The index of each device that initialises, and whether it is software."""
    try:
        library = ctypes.CDLL("libEGL.so.1")
    except OSError:
        return []
    library.eglGetProcAddress.restype = c_void_p

    def function(name: str, *signature: Any) -> Any:
        address = library.eglGetProcAddress(name.encode())
        return address and CFUNCTYPE(*signature)(address)

    query = function("eglQueryDevicesEXT", c_uint, c_int, c_void_p, c_void_p)
    describe = function("eglQueryDeviceStringEXT", c_char_p, c_void_p, c_int)
    display_of = function("eglGetPlatformDisplayEXT", c_void_p, c_uint, c_void_p, c_void_p)
    devices, count = (c_void_p * _MOST_DEVICES)(), c_int()
    if not (query and describe and display_of and query(_MOST_DEVICES, devices, byref(count))):
        return []
    found = []
    for index, device in enumerate(devices[: count.value]):
        display = c_void_p(display_of(_PLATFORM_DEVICE, device, None))
        if display and library.eglInitialize(display, None, None):
            software = b"EGL_MESA_device_software" in (describe(device, _EXTENSIONS) or b"")
            found.append((index, software))
    return found
