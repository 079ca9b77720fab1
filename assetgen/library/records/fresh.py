"""Decides whether a bundle on disk is still what its job would build."""

import os
import sys
from pathlib import Path

from assetgen.authoring.reads import Stamp
from assetgen.bundle import manifest
from assetgen.bundle.manifest import digest_on_disk
from assetgen.bundle.storage.staging import STAGING
from assetgen.library.index import has_digest
from assetgen.library.records.ledger import Record

_MOST_NAMED = 6
UNKNOWN = -1
"""Stands for the change time, where the file system keeps none."""


def stamps_of(out: Path, name: str, files: dict[str, str]) -> dict[str, Stamp | None]:
    folder = f"{out}/{name}/"
    return {file: stamp(folder + file) for file in (manifest.FILE, *files, STAGING)}


def why_stale(
    out: Path,
    record: Record,
    key: dict[str, str],
    reads: list[str],
    stamps: dict[str, Stamp | None],
) -> str | None:
    """Why the bundle must be built again, in words, or None if it is up to date.

    `reads` are those that have changed, and `stamps` are those of its files now.
    """
    if not record.key:
        return "a run was cut short"
    if record.key != key or reads:
        parts = [part for part in key | record.key if key.get(part) != record.key.get(part)]
        changed = list(dict.fromkeys(parts + reads))
        more = f" and {len(changed) - _MOST_NAMED:,} more" * (len(changed) > _MOST_NAMED)
        return f"{', '.join(changed[:_MOST_NAMED])}{more} changed"
    for file, found in stamps.items():
        same_stamp = found and found == record.stamps.get(file) and found[2] != UNKNOWN
        if file == STAGING:
            if found:
                return "a build was cut short"
        elif found is None:
            return f"{file} is missing"
        elif not (same_stamp or is_intact(out, record, file)):
            return f"{file} is damaged or edited"
    return None


def is_intact(out: Path, record: Record, file: str) -> bool:
    folder = out / record.entry.name
    if file != manifest.FILE:
        return digest_on_disk(folder, file) == (record.files | record.pooled)[file]
    return has_digest(folder, record.entry.digest)


def stamp(path: str) -> Stamp | None:
    """Size, modification time and change time. A program can set the second back, not the third."""
    try:
        status = os.stat(path)  # noqa: PTH116 - making a Path costs more than the call.
    except OSError:
        return None
    if sys.platform == "win32":
        return status.st_size, status.st_mtime_ns, _change_time(path)
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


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
