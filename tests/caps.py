"""Caps on memory and processor time, for work on damaged files."""

import re
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

MEMORY = 512 << 20
SECONDS = 10


@contextmanager
def capped():
    """Fails work that passes a cap, even if it reports that as an error of its own. Linux only."""
    if sys.platform != "linux":
        yield
        return
    import resource

    used = int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1]) << 10
    limits = resource.getrlimit(resource.RLIMIT_DATA)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail("Past the cap on time."))
    resource.setrlimit(resource.RLIMIT_DATA, (used + MEMORY, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        yield
    except Exception as error:
        cause = error
        while cause and not isinstance(cause, MemoryError):
            cause = cause.__cause__ or cause.__context__
        if cause:
            pytest.fail(f"Past the cap on memory: {cause}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_DATA, limits)
