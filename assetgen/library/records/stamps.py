"""File stamps, which show that a file is unchanged without reading it."""

import os
import sys

from assetgen.authoring.reads import Stamp

UNKNOWN = -1
"""Stands for the change time, where the file system keeps none."""


def stamp(path: str) -> Stamp | None:
    """Size, modification time and change time. A program can set the second back, not the third."""
    try:
        status = os.stat(path)  # noqa: PTH116 - making a Path costs more than the call.
    except OSError:
        return None
    if sys.platform == "win32":
        return status.st_size, status.st_mtime_ns, _change_time(path)
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def proves_unchanged(found: Stamp, recorded: Stamp | None) -> bool:
    return found == recorded and found[2] != UNKNOWN


if sys.platform == "win32":
    import _winapi
    import ctypes

    _READ_ATTRIBUTES, _SHARE_ALL, _FILE_BASIC_INFO = 0x80, 0x7, 0
    # FILE_BASIC_INFO: the times of creation, access, writing and change, and then attributes.
    _BasicInfo = ctypes.c_int64 * 5
    _query = ctypes.WinDLL("kernel32").GetFileInformationByHandleEx
    _query.argtypes = (ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p, ctypes.c_uint32)
    _open = ctypes.WinDLL("kernel32").CreateFileW
    _open.restype = ctypes.c_ssize_t
    _open.argtypes = (
        *(ctypes.c_wchar_p, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_void_p),
        *(ctypes.c_uint32, ctypes.c_uint32, ctypes.c_void_p),
    )

    def _change_time(path: str) -> int:
        """The file's change time. On Windows `st_ctime` is the time of creation instead."""
        handle = _open(path, _READ_ATTRIBUTES, _SHARE_ALL, None, _winapi.OPEN_EXISTING, 0, None)
        if handle == -1:
            return UNKNOWN
        info = _BasicInfo()
        known = _query(handle, _FILE_BASIC_INFO, info, ctypes.sizeof(info))
        _winapi.CloseHandle(handle)
        return (known and info[3]) or UNKNOWN
