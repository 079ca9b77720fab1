"""Reports a run's progress: a tqdm bar on a terminal, and plain lines anywhere else."""

import shutil
import threading
import time
from collections.abc import Callable
from typing import Any, TextIO

_LINE_SECONDS = 2.0
_EVERY_LINE_UP_TO = 200


class Progress:
    """Counts finished jobs on a stream, or silently if there is none."""

    def __init__(self, stream: TextIO | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._stream, self._clock = stream, clock
        self._total = self._done = self._failed = 0
        self._started = self._shown = 0.0
        self._bar: Any = None

    def say(self, line: str) -> None:
        self._shown = self._clock()
        if self._stream:
            print(line, file=self._stream, flush=True)

    def start(self, total: int) -> None:
        self._total, self._started = total, self._clock()
        if self._stream and self._stream.isatty():
            self._bar = _bar(total, self._stream)

    def advance(self, name: str, failed: bool) -> None:
        self._done += 1
        self._failed += failed
        failures = f", {self._failed:,} failed" * (self._failed > 0)
        due = failed or self._clock() - self._shown >= _LINE_SECONDS
        if self._bar is not None:
            self._bar.set_description_str(f"{failures}  {name}", refresh=False)
            self._bar.update()
            if failed:
                self._bar.write(f"FAILED {name}", self._stream)
        elif due or self._total <= max(_EVERY_LINE_UP_TO, self._done):
            seconds = round((self._clock() - self._started) * (self._total / self._done - 1))
            left = f", {seconds // 60}:{seconds % 60:02} left" * (self._done < self._total)
            verb = "FAILED" if failed else "built"
            self.say(f"{self._done:,}/{self._total:,}{failures}{left}  {verb} {name}")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _bar(total: int, stream: TextIO) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        # tqdm would leave a thread behind, and its own lock fixes multiprocessing's start method.
        monitor_interval, _lock = 0, threading.RLock()

    # tqdm draws nothing on a terminal that reports no size.
    columns, rows = shutil.get_terminal_size()
    layout = "|{bar:24}| {n:,}/{total:,}, {remaining} left{desc}"
    options: dict[str, Any] = {"ncols": columns - 1, "nrows": rows, "miniters": 1, "smoothing": 0}
    return Bar(total=total, file=stream, leave=False, bar_format=layout, **options)
