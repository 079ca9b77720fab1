"""Counts the workers that this machine or container has cores and memory for."""

import ctypes
import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path

# Most recipes need a fraction of this, and the largest textures about all of it.
WORKER_MEMORY = 1 << 30
_ROOT = Path("/")


def default_workers(root: Path = _ROOT) -> int:
    return max(1, int(min(cores(root), free_memory(root) / WORKER_MEMORY)))


def cores(root: Path = _ROOT) -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    limits = [len(affinity(0)) if affinity else os.cpu_count() or 1]
    for group in _groups(root, "cpu"):
        words = _words(group / "cpu.max", group / "cpu.cfs_quota_us", group / "cpu.cfs_period_us")
        if len(words) == 2 and words[0].isdecimal():
            limits.append(math.ceil(int(words[0]) / int(words[1])))
    return min(limits)


def free_memory(root: Path = _ROOT) -> float:
    """Free memory in bytes, or all memory on a system that does not say what is free."""
    limits = [_field(root / "proc/meminfo", "MemAvailable:", math.inf) * 1024]
    if hasattr(os, "sysconf"):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    elif sys.platform == "win32":
        # MEMORYSTATUSEX: its own size, then the physical memory in all and that which is free.
        status = (ctypes.c_uint64 * 8)(64)
        if ctypes.windll.kernel32.GlobalMemoryStatusEx(status):
            limits.append(status[2])
    for group in _groups(root, "memory"):
        for limit, held in (("memory.max", "anon"), ("memory.limit_in_bytes", "total_rss")):
            if (words := _words(group / limit)) and words[0].isdecimal():
                # Cached files count as used too, but give way.
                limits.append(int(words[0]) - _field(group / "memory.stat", held, 0))
    return min(limits)


def _groups(root: Path, controller: str) -> Iterator[Path]:
    """Our control groups, of either version, and those above them, whose limits also bind us."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            mount = root / "sys/fs/cgroup" / (controllers and controller)
            own = Path(path.lstrip("/"))
            yield from (mount / group for group in (own, *own.parents))


def _field(path: Path, name: str, default: float) -> float:
    words = _words(path)
    return int(words[words.index(name) + 1]) if name in words else default


def _words(*paths: Path) -> list[str]:
    return [word for path in paths for word in _text(path).split()]


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
