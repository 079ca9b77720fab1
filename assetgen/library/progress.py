"""A bar with the time left on a terminal, and plain lines anywhere else."""

import shutil
import time
from collections.abc import Callable
from typing import TextIO

_BAR = 24
_REDRAW_SECONDS = 0.1
_LINE_SECONDS = 2.0
_EVERY_LINE_UP_TO = 200


class Progress:
    """Silent without a stream."""

    def __init__(self, stream: TextIO | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._stream, self._clock = stream, clock
        self._terminal = bool(stream and stream.isatty())
        self._total = self._done = self._failed = self._width = 0
        self._started = self._shown = 0.0

    def say(self, line: str) -> None:
        self.clear()
        self._write(f"{line}\n")

    def start(self, total: int) -> None:
        self._total, self._started = total, self._clock()
        if self._terminal:
            self._draw("")

    def advance(self, name: str, failed: bool) -> None:
        self._done += 1
        self._failed += failed
        waited = self._clock() - self._shown
        if self._terminal:
            if failed:
                self.say(f"FAILED {name}")
            if failed or waited >= _REDRAW_SECONDS:
                self._draw(name)
        elif failed or waited >= _LINE_SECONDS or self._total <= max(_EVERY_LINE_UP_TO, self._done):
            self._write(f"{self._status()}  {'FAILED' if failed else 'built'} {name}\n")

    def clear(self) -> None:
        if self._width:
            self._write(f"\r{' ' * self._width}\r")
            self._width = 0

    def _draw(self, name: str) -> None:
        bar = "#" * (_BAR * self._done // self._total)
        line = f"[{bar:-<{_BAR}}] {self._status()}  {name}"
        line = line[: shutil.get_terminal_size().columns - 1]
        self._write(f"\r{line:<{self._width}}")
        self._width = len(line)

    def _status(self) -> str:
        status = f"{self._done:,}/{self._total:,}" + f", {self._failed:,} failed" * (
            self._failed > 0
        )
        if not 0 < self._done < self._total:
            return status
        left = round((self._clock() - self._started) * (self._total / self._done - 1))
        return f"{status}, {left // 60}:{left % 60:02} left"

    def _write(self, text: str) -> None:
        self._shown = self._clock()
        if self._stream:
            self._stream.write(text)
            self._stream.flush()
