"""Limits BLAS to one thread: more slow small products down, and can change the rounding."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

import numpy  # noqa: F401  (loads the BLAS that the controller looks for)
from threadpoolctl import OpenBLASController, ThreadpoolController, register


class _WindowsOpenBLAS(OpenBLASController):
    """NumPy's own on Windows, whose file threadpoolctl does not know by name."""

    filename_prefixes = ("scipy_openblas",)


register(_WindowsOpenBLAS)
# Finding the libraries takes far longer than setting them.
_controller = cache(ThreadpoolController)
_lock, _limit = Lock(), ExitStack()
_users = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limits the whole process to one BLAS thread until the last overlapping use ends."""
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
