"""What runs inside a Dask worker. Recipes run in its children, as they do in a local build."""

import pickle
import shutil
import socket
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from distributed import get_worker

from assetgen.core.errors import AssetgenError
from assetgen.library.execute.capacity import cores
from assetgen.library.execute.mirror import Attempt
from assetgen.library.execute.worker import CallFailed, Workers
from assetgen.library.records.dependencies import tool_digest

_IDLE_SECONDS = 5
_lock = threading.Lock()
_runs: dict[str, "_RunState"] = {}


class _RunState:
    """One run's files and processes on this worker, removed when idle or cancelled."""

    def __init__(self, run: str) -> None:
        self.run, self.host = run, get_worker()
        self.tool = tool_digest()
        self.root = Path(tempfile.mkdtemp(prefix="assetgen-", dir=self.host.local_directory))
        self.root = self.root.resolve()
        self.unpacked: set[int] = set()
        self.workers = Workers(draw_threads=max(1, cores() // self.host.state.nthreads))
        self.tasks: set[object] = set()
        self.last_used = time.monotonic()
        threading.Thread(target=self._end_when_over, daemon=True).start()

    def _is_over(self) -> bool:
        if not self.tasks:
            return time.monotonic() - self.last_used > _IDLE_SECONDS
        states = (self.host.state.tasks.get(key) for key in self.tasks)
        return all(task is None or task.state == "cancelled" for task in states)

    def _end_when_over(self) -> None:
        while True:
            time.sleep(0.25)
            with _lock:
                if self._is_over():
                    del _runs[self.run]
                    break
        self.workers.close()
        shutil.rmtree(self.root, ignore_errors=True)


def build(order: bytes, batches: Sequence[bytes]) -> Attempt:
    run, tool, timeout, remote = pickle.loads(order)
    task = get_worker().get_current_task()
    with _lock:
        state = _runs[run] = _runs.get(run) or _RunState(run)
        state.tasks.add(task)
    root = state.root
    try:
        if state.tool != tool:
            raise AssetgenError(
                f"On {socket.gethostname()} assetgen's code or NumPy's version differs from this "
                "machine's, and so could its bundles. Install the same of both on every worker."
            )
        with _lock:
            (root / remote.folder).mkdir(parents=True, exist_ok=True)
            for batch in batches:
                # Python keeps the hash of a bytes object, so a large one costs only once.
                if hash(batch) not in state.unpacked:
                    pickle.loads(batch).unpack(root)
                    state.unpacked.add(hash(batch))
        return state.workers.call(root / remote.folder, timeout, remote.attempt, root)
    except CallFailed as error:
        return Attempt(error=remote.with_local_paths(str(error), root))
    finally:
        with _lock:
            state.tasks.discard(task)
            state.last_used = time.monotonic()
