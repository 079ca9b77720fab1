"""Builds on a dask.distributed cluster that shares no disk with this machine."""

import gc
import logging
import pickle
import time
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from assetgen.core.errors import AssetgenError
from assetgen.core.limits import TIMEOUT
from assetgen.library.execute.executor import Executor, Outcome, stored
from assetgen.library.execute.inputs import InputFinder, Needs, reads_of
from assetgen.library.execute.mirror import FileBatch
from assetgen.library.job import Job
from assetgen.library.records.dependencies import tool_digest
from assetgen.library.records.observations import Observer
from assetgen.version import __version__

CONNECT_SECONDS = 10.0
# Long enough for a cluster that starts machines on demand.
NO_WORKER_SECONDS = 300.0
# Jobs handed out for each of the cluster's threads. Their bundles may all wait in our memory.
AHEAD = 3
_BATCHES_KEPT = 256


class DaskExecutor(Executor):
    """Runs jobs on a Dask cluster, to which it connects only once there is work."""

    def __init__(self, address: str, timeout: float = TIMEOUT) -> None:
        try:
            import distributed  # noqa: F401
        except ImportError as error:
            raise AssetgenError('A scheduler needs Dask: pip install "assetgen[dask]".') from error
        self.address = address
        super().__init__(timeout)

    def run(self, jobs: Iterable[Job], out: Path) -> Iterator[Outcome]:
        cluster = None
        with self._runs.enter_context(ExitStack()) as run:
            for job in jobs:
                if cluster is None:
                    run.enter_context(_dask_silenced())
                    cluster = _Cluster(self.address, self.timeout)
                    run.callback(cluster.close)
                yield from cluster.submit(InputFinder(job, cluster.observer))
                while len(cluster.pending) >= AHEAD * max(1, cluster.threads):
                    yield from cluster.collect(out)
            while cluster and cluster.pending:
                yield from cluster.collect(out)


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask logs a lost connection with tracebacks, and the run reports it in one line."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


class _Cluster:
    """One run's connection to the scheduler, and the jobs that it has submitted."""

    def __init__(self, address: str, timeout: float) -> None:
        from distributed import Client

        self._address, self._timeout, self._run = address, timeout, uuid.uuid4().hex
        if not address.strip():
            raise AssetgenError("The scheduler's address is empty. Give one like tcp://HOST:8786.")
        # A client that failed earlier closes when it is collected. In the new one's thread, that
        # would wait for a lock that is held until the thread has started.
        gc.collect()
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise AssetgenError(
                f"Cannot reach a Dask scheduler at {address}: {error}.\n"
                "Start one with `dask scheduler`, and give the address that it prints."
            ) from error
        self._pool = self._client.get_executor(pure=False)
        self._task, self._tool = _task(), tool_digest()
        self._sent = lru_cache(_BATCHES_KEPT)(self._send)
        self._counted = self._had_workers = time.monotonic()
        self.threads, self.observer = 0, Observer()
        self.pending: dict[Future[Any], InputFinder] = {}
        self._count_threads()

    def close(self) -> None:
        # The reason that the run ended matters more than a scheduler that does not say goodbye.
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    def submit(self, finder: InputFinder) -> Iterator[Outcome]:
        """Sends a job with its files. Yields an outcome only if it cannot be sent."""
        order = pickle.dumps((self._run, self._tool, self._timeout, finder.remote))
        try:
            batches = [self._sent(needs) for needs in finder.needs]
            future = self._pool.submit(self._task, __version__, order, *batches)
            self.pending[future] = finder
        except Exception as error:
            # Dask raises several kinds of error once its scheduler has gone.
            self._require_scheduler()
            if not isinstance(error, OSError):
                raise
            yield Outcome(finder.job, error=f"Cannot send its files: {error}.")

    def _send(self, needs: Needs) -> Any:
        """Uploads files once for all jobs, as a task: scattered data dies with its worker."""
        data = pickle.dumps(FileBatch.answering(reads_of(needs)))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(bytes, data, pure=False)

    def collect(self, out: Path) -> Iterator[Outcome]:
        """Stores what has finished, after waiting up to a second for something to."""
        done = wait(self.pending, 1, FIRST_COMPLETED).done
        while done:
            future = done.pop()
            finder = self.pending.pop(future)
            outcome = self._outcome(finder, future, out)
            yield from [outcome] if outcome else self.submit(finder)
        self._require_scheduler()
        if time.monotonic() - self._counted > 1:
            self._count_threads()

    def _outcome(self, finder: InputFinder, future: Future[Any], out: Path) -> Outcome | None:
        """The outcome of a finished attempt, or None if the job needs more files."""
        from distributed import KilledWorker

        job = finder.job
        if future.cancelled():
            raise self._lost()
        if isinstance(error := future.exception(), KilledWorker):
            return Outcome(job, error="Each Dask worker that took it died.")
        if error:
            self._require_scheduler()
            raise AssetgenError(f"A worker of {self._address} cannot build. {error}") from error
        attempt = future.result()
        try:
            if (observations := finder.accepted(attempt)) is None:
                return None
            if attempt.packed is None:
                return Outcome(job, error=attempt.error)
            return stored(job, attempt.packed, observations, out)
        except AssetgenError as refusal:
            return Outcome(job, error=str(refusal))

    def _count_threads(self) -> None:
        try:
            self.threads = sum(self._client.nthreads().values())
        except (OSError, AttributeError) as error:  # Dask drops its handle on a lost scheduler.
            raise self._lost() from error
        self._counted = time.monotonic()
        if self.threads:
            self._had_workers = self._counted
        elif self._counted - self._had_workers > NO_WORKER_SECONDS:
            raise AssetgenError(
                f"The scheduler has had no workers for {NO_WORKER_SECONDS:g} s. "
                f"Start some with `dask worker {self._address}`."
            )

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise self._lost()

    def _lost(self) -> AssetgenError:
        return AssetgenError(f"Lost the Dask scheduler at {self._address}. Run again to resume.")


def _task() -> Callable[..., Any]:
    """The function to submit. Being nested, it is sent as code and runs without assetgen."""

    def assetgen_build(version: str, order: bytes, *batches: bytes) -> Any:
        import socket

        try:
            from assetgen.version import __version__ as found
        except ImportError as error:
            found = f"missing ({error})"
        if found != version:
            raise RuntimeError(
                f"On {socket.gethostname()} assetgen is {found}, and here it is {version}. "
                "Install the same version on every worker, and restart them."
            )
        from assetgen.library.execute.cluster_worker import build

        return build(order, batches)

    return assetgen_build
