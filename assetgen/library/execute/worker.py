"""Calls functions in other processes, which may hang or crash without harm to this one.

These are plain subprocesses: no pool library ends one job on time, leaves the user's script
unrun, and also ends its workers' children when we are killed.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from assetgen.core.errors import AssetgenError
from assetgen.library.execute.capacity import cores
from assetgen.library.execute.process_tree import ProcessTree

T = TypeVar("T")

_MAIN = Path(__file__).with_name("worker_main.py")
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_TICK = 0.1
_START_SECONDS = 120.0
# Windows reports a crash as an exit code from here up.
_CRASHES = 0xC0000000


class CallFailed(AssetgenError):
    """The function raised, ran out of time or took its process down."""


class Worker:
    """One subprocess that answers calls, and a thread that enforces their timeouts."""

    def __init__(self, draw_threads: int) -> None:
        self._lock, self._ended = threading.Lock(), threading.Event()
        self._seconds_left: float | None = None
        self._overdue = self._ready = False
        self._tree = ProcessTree()
        try:
            self._process = self._tree.start(
                [sys.executable, "-P", "-u", str(_MAIN)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={"LP_NUM_THREADS": str(draw_threads), **os.environ, **_ONE_THREAD},
            )
        except BaseException:
            self._tree.close()
            raise
        threading.Thread(target=self._watch, daemon=True).start()
        # It imports assetgen as soon as it has this.
        self._send([os.path.abspath(each) for each in sys.path])  # noqa: PTH100

    @property
    def alive(self) -> bool:
        return not self._ended.is_set() and self._process.poll() is None

    def call(self, folder: Path, timeout: float, function: Callable[..., T], *arguments: Any) -> T:
        """`function(*arguments)`, with `folder` as the working one.

        Raises CallFailed if this call failed, and another AssetgenError if every call would.
        """
        if not self._ready:
            try:
                self._seconds_left = _START_SECONDS
                self._reply(_START_SECONDS)
            except CallFailed as error:
                raise AssetgenError(
                    f"Cannot start a worker with {sys.executable}. {error}"
                ) from None
            self._ready = True
        message = str(folder), pickle.dumps((function, arguments))
        self._seconds_left = timeout
        self._send(message)
        return self._reply(timeout)

    def _send(self, message: object) -> None:
        assert self._process.stdin
        # A dead worker is reported when its reply is missed.
        with suppress(OSError):
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _reply(self, timeout: float) -> Any:
        assert self._process.stdout
        try:
            value, error = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            # Its pipes close a moment before it has an exit code.
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            self.kill()
            raise CallFailed(self._cause_of_death(timeout)) from None
        with self._lock:
            self._seconds_left = None
        if isinstance(error, AssetgenError):
            raise error
        if error is not None:
            raise CallFailed(error)
        return value

    def _cause_of_death(self, timeout: float) -> str:
        code = self._process.wait()
        if self._overdue:
            return f"It was stopped after {timeout:g} s. If it needs longer, raise the timeout."
        if code >= _CRASHES:
            return f"Its worker crashed with status 0x{code:X}."
        if code >= 0:
            return f"Its worker exited with code {code}."
        hint = " If memory ran out, build with fewer jobs." * (-code == signal.SIGKILL)
        return f"Its worker died of signal {-code} ({signal.strsignal(-code)}).{hint}"

    def _watch(self) -> None:
        # Counts ticks and reads no clock, so that a pause after Ctrl-Z is nobody's overrun.
        while not self._ended.wait(_TICK):
            with self._lock:
                if self._seconds_left is not None:
                    self._seconds_left -= _TICK
                    self._overdue = self._seconds_left < -_TICK
            # A process forked by the recipe would hold a dead worker's pipes open.
            if self._overdue or self._process.poll() is not None:
                self.kill()

    def kill(self) -> None:
        """Ends the process. This is safe from any thread, even while a bundle is being written."""
        with self._lock:
            if not self._ended.is_set():
                self._ended.set()
                self._tree.kill()
                self._process.kill()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        self._process.wait()
        self._tree.close()


class Workers:
    """Gives each calling thread a worker to itself, and starts one only if none is idle."""

    def __init__(self, draw_threads: int) -> None:
        self._draw_threads = draw_threads
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    def start(self, count: int) -> None:
        """Starts `count` workers, and returns while they are still loading."""
        with self._lock:
            while len(self._idle) < count:
                self._idle.append(self._new())

    def _new(self) -> Worker:
        try:
            return Worker(self._draw_threads)
        except OSError as error:
            raise AssetgenError(f"Cannot start a worker: {error}.") from error

    def call(self, folder: Path, timeout: float, function: Callable[..., T], *arguments: Any) -> T:
        worker = self._take()
        try:
            return worker.call(folder, timeout, function, *arguments)
        finally:
            with self._lock:
                self._busy.remove(worker)
                if self._closed:
                    worker.close()
                else:
                    self._idle.append(worker)

    def _take(self) -> Worker:
        with self._lock:
            if self._closed:
                raise CallFailed("The run was stopped.")
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else self._new()
            self._busy.add(worker)
            return worker

    def close(self) -> None:
        """Calls that are under way fail at once."""
        with self._lock:
            self._closed = True
            for worker in (*self._busy, *self._idle):
                worker.kill()
            while self._idle:
                self._idle.pop().close()


def started_workers(count: int) -> Workers:
    """`count` workers that share this machine's cores, and are still loading."""
    workers = Workers(draw_threads=max(1, cores() // count))
    try:
        workers.start(count)
    except BaseException:
        workers.close()
        raise
    return workers
