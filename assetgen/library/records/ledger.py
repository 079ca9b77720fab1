"""Stores one small record for each bundle that a library run has finished in a folder."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from assetgen.authoring.reads import Stamp
from assetgen.bundle.manifest import Inside, Pooled
from assetgen.bundle.storage.store import replace_file
from assetgen.library.index import Entry

# Unity and Godot both ignore a folder whose name starts with a dot.
STATE = ".assetgen-library"
# A file lock belongs to the whole process, so it does not keep threads apart.
_ONE_THREAD = threading.Lock()


class Record(msgspec.Struct, kw_only=True):
    entry: Entry
    owner: str
    """The library that lists it: several may share a folder."""
    listed: bool = True
    key: dict[str, str]
    files: dict[Inside, str]
    pooled: dict[Pooled, str] = {}
    stamps: dict[str, Stamp | None]
    """A file whose stamp is unchanged is not hashed again."""
    reads: list[str] = []
    """The hashes of the lists of what its build read."""
    origin: str = ""
    """A hash of its recipe's name, seed and settings."""
    way_out: str = ""
    """The `--out` in its entry's command."""

    def __post_init__(self) -> None:
        # Format 1 spelt it with the system's separator.
        if not self.owner.startswith("<"):
            self.owner = self.owner.replace(os.sep, "/")


class Claim(msgspec.Struct):
    """Marks a bundle as a library's from just before it is stored until it has a record."""

    owner: str
    digest: str


class Ledger:
    """The records and claims of one output folder. A dry run changes them only in memory."""

    def __init__(self, out: Path, dry_run: bool = False) -> None:
        self.out, self.dry_run = out, dry_run
        self._folder, self._claims = out / STATE / "records", out / STATE / "claims"
        self._decoder = msgspec.json.Decoder(Record)
        self._unwritten: dict[str, Record] = {}

    def get(self, name: str) -> Record | None:
        """The bundle's record. A damaged one counts as none, so the bundle is built again."""
        if name in self._unwritten:
            return self._unwritten[name]
        try:
            with open(f"{self._folder}/{name}.json", "rb", buffering=0) as file:  # noqa: PTH123
                record = self._decoder.decode(file.read())
        except (FileNotFoundError, msgspec.MsgspecError, UnicodeDecodeError):
            return None
        return record if record.entry.name.casefold() == name.casefold() else None

    def put(self, record: Record) -> None:
        if self.dry_run:
            self._unwritten[record.entry.name] = record
        else:
            replace_file(self._folder / f"{record.entry.name}.json", msgspec.json.encode(record))

    def forget(self, name: str) -> None:
        (self._folder / f"{name}.json").unlink(missing_ok=True)

    def names(self) -> Iterator[str]:
        yield from self._unwritten
        yield from (name for name in _names_in(self._folder) if name not in self._unwritten)

    def has_records(self) -> bool:
        return self._folder.is_dir()

    def claim(self, name: str, claim: Claim) -> None:
        self._claims.mkdir(parents=True, exist_ok=True)
        (self._claims / f"{name}.json").write_bytes(msgspec.json.encode(claim))

    def claims(self) -> Iterator[tuple[str, Claim]]:
        for name in list(_names_in(self._claims)):
            data = (self._claims / f"{name}.json").read_bytes()
            try:
                yield name, msgspec.json.decode(data, type=Claim)
            except (msgspec.MsgspecError, UnicodeDecodeError):
                # Cut short, and so before its bundle was stored.
                self.release(name)

    def release(self, name: str) -> None:
        if not self.dry_run:
            (self._claims / f"{name}.json").unlink(missing_ok=True)

    @contextmanager
    def locked(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """Keeps other runs out of the folder. The lock is released however the process ends."""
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


def _names_in(folder: Path) -> Iterator[str]:
    if folder.is_dir():
        with os.scandir(folder) as files:
            yield from (file.name[:-5] for file in files if file.name.endswith(".json"))
