"""Notices saved files."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path


class Watch:
    def __init__(self, files: Callable[[], Iterable[Path]]) -> None:
        self._files = files
        self._reported = self._seen = self._stamps()

    def changed(self) -> bool:
        """Whether the files changed, once two polls agree: editors save in several steps."""
        earlier, self._seen = self._seen, self._stamps()
        if self._seen != earlier or self._seen == self._reported:
            return False
        self._reported = self._seen
        return True

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for file in self._files():
            with suppress(OSError):
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps
