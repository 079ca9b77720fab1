"""Limits BLAS to one thread: more slow small products down, and can change the rounding."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

import numpy  # noqa: F401  (loads the BLAS that the controller looks for)
from threadpoolctl import LibController, OpenBLASController, ThreadpoolController, register


class _WindowsOpenBLAS(OpenBLASController):
    """NumPy's own on Windows, whose file threadpoolctl does not know by name."""

    filename_prefixes = ("scipy_openblas",)


register(_WindowsOpenBLAS)
_lock, _limit = Lock(), ExitStack()
_users = 0


@cache
def _libraries() -> list[LibController]:
    """Finding them takes far longer than setting them."""
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limits the whole process to one BLAS thread until the last overlapping use ends."""
    global _users
    with _lock:
        if not _users:
            for library in _libraries():
                if (threads := library.num_threads) != 1:
                    library.set_num_threads(1)
                    _limit.callback(library.set_num_threads, threads)
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
