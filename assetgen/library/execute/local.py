"""Builds on this machine's cores."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from queue import SimpleQueue

from assetgen.core.errors import AssetgenError
from assetgen.core.limits import TIMEOUT
from assetgen.library.execute.capacity import default_workers
from assetgen.library.execute.executor import Executor, Outcome, stored
from assetgen.library.execute.worker import CallFailed, Workers, started_workers
from assetgen.library.job import Job, produce, watched
from assetgen.library.records.observations import observations_of

# Jobs handed out for each worker, so that none waits while the caller is busy with an outcome.
AHEAD = 4


class LocalExecutor(Executor):
    """Runs jobs in `jobs` worker processes: by default one a core, if memory allows."""

    def __init__(
        self, jobs: int | None = None, timeout: float = TIMEOUT, started: Workers | None = None
    ) -> None:
        """The first run takes over any workers that were `started` already."""
        if jobs is not None and jobs < 1:
            raise AssetgenError(f"The number of jobs must be 1 or more, not {jobs}.")
        self.workers = jobs or default_workers()
        super().__init__(timeout)
        self._prepared = started

    def __exit__(self, *raised: object) -> None:
        self._prepared = None
        super().__exit__(*raised)

    def prepare(self, count: int) -> None:
        self._prepared = self._prepared or self._started(min(count, self.workers))

    def _started(self, count: int) -> Workers:
        workers = started_workers(count)
        self._runs.callback(workers.close)
        return workers

    def run(self, jobs: Iterable[Job], out: Path) -> Iterator[Outcome]:
        jobs, out, here = iter(jobs), out.absolute(), Path.cwd()
        first = list(islice(jobs, self.workers))
        if not first:
            return
        workers, self._prepared = self._prepared or self._started(len(first)), None
        finished: SimpleQueue[Future[Outcome]] = SimpleQueue()

        def attempt(job: Job) -> Outcome:
            try:
                # The worker has this disk, and the sets of inputs may be long.
                sent = job.replace(input_sets=())
                return workers.call(here, self.timeout, _build, sent, out).replace(job=job)
            except CallFailed as error:
                return Outcome(job, error=str(error))

        with self._runs.enter_context(ExitStack()) as run:
            # Each thread only waits on its worker's pipe.
            threads = run.enter_context(ThreadPoolExecutor(self.workers))
            run.callback(workers.close)
            pending = 0
            for job in chain(first, jobs):
                threads.submit(attempt, job).add_done_callback(finished.put)
                pending += 1
                while pending >= AHEAD * self.workers or not finished.empty():
                    pending -= 1
                    yield finished.get().result()
            for _ in range(pending):
                yield finished.get().result()


def _build(job: Job, out: Path) -> Outcome:
    with watched() as reads:
        packed = produce(job, reads)
    return stored(job, packed, observations_of(reads), out)
