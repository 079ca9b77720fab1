"""What library runs have built in a folder. One small file a bundle, written once it is whole."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import msgspec

from assetgen.bundle.manifest import Inside
from assetgen.bundle.store import replace_file
from assetgen.library.index import Entry

# Unity and Godot both ignore a folder whose name starts with a dot.
STATE = ".assetgen-library"
# A file lock belongs to the whole process, so it does not keep threads apart.
_ONE_THREAD = threading.Lock()

Stamp: TypeAlias = tuple[int, int, int]


class Record(msgspec.Struct, kw_only=True):
    entry: Entry
    owner: str
    """The library that lists it: several may share a folder."""
    listed: bool = True
    key: dict[str, str]
    files: dict[Inside, str]
    stamps: dict[str, Stamp | None]
    """A file whose stamp is unchanged is not hashed again."""


def stamp(path: str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - making a Path costs more than the call.
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Ledger:
    def __init__(self, out: Path) -> None:
        self.out = out
        self._folder = out / STATE / "records"
        self._decoder = msgspec.json.Decoder(Record)

    def get(self, name: str) -> Record | None:
        """A damaged record counts as none, so its bundle is built again."""
        try:
            with open(f"{self._folder}/{name}.json", "rb", buffering=0) as file:  # noqa: PTH123
                record = self._decoder.decode(file.read())
        except (FileNotFoundError, msgspec.MsgspecError, UnicodeDecodeError):
            return None
        return record if record.entry.name.casefold() == name.casefold() else None

    def put(self, record: Record) -> None:
        replace_file(self._folder / f"{record.entry.name}.json", msgspec.json.encode(record))

    def forget(self, name: str) -> None:
        (self._folder / f"{name}.json").unlink(missing_ok=True)

    def names(self) -> Iterator[str]:
        if self._folder.is_dir():
            with os.scandir(self._folder) as files:
                yield from (file.name[:-5] for file in files if file.name.endswith(".json"))

    @contextmanager
    def locked(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """The system lets go of it when the process ends, however it ends."""
        from fasteners import InterProcessLock

        state = self.out / STATE
        with _ONE_THREAD:
            state.mkdir(parents=True, exist_ok=True)
            lock = InterProcessLock(state / "lock")
            if not lock.acquire(blocking=False):
                on_wait()
                lock.acquire()
            try:
                if not (state / ".gitignore").exists():
                    replace_file(state / ".gitignore", b"*\n")
                yield
            finally:
                lock.release()
