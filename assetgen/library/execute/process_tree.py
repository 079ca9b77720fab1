"""Ends a worker together with the processes that it started, even when we are killed."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

if sys.platform == "win32":
    import _winapi
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priorities", wintypes.DWORD * 2),
            ("transfers", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    def _checked(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    class ProcessTree:
        """A job object, which Windows ends when our handle to it closes, however we die."""

        def __init__(self) -> None:
            self._job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
            limits = _Limits(flags=_KILL_ON_CLOSE)
            described = _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            _checked(_kernel.SetInformationJobObject(self._job, *described))

        def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
            # A process group of its own keeps Ctrl-C for us.
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            process = subprocess.Popen(command, creationflags=flags, **options)
            handle = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, process.pid)
            # This fails for a process that has ended already, which its caller finds out.
            _kernel.AssignProcessToJobObject(self._job, wintypes.HANDLE(handle))
            _winapi.CloseHandle(handle)
            return process

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)

        def close(self) -> None:
            job, self._job = self._job, wintypes.HANDLE()
            _kernel.CloseHandle(job)

else:
    # Its input closes however we die. A thread in the worker would not do: a recipe can hold the
    # GIL.
    _GUARD = ("/bin/sh", "-c", "trap '' HUP; read line; kill -s KILL 0")

    class ProcessTree:
        """A process group, which keeps Ctrl-C for us, led by a guard that outlives us to end it."""

        def __init__(self) -> None:
            self._guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)

        def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
            return subprocess.Popen(command, process_group=self._guard.pid, **options)

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)

        def close(self) -> None:
            assert self._guard.stdin
            self._guard.stdin.close()
            self._guard.wait()
