"""Stores what each bundle's build read, and tells which of it has changed since."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, get_args

from assetgen.authoring.folders import STOCK
from assetgen.authoring.reads import Kind, Read
from assetgen.bundle.storage.store import replace_file
from assetgen.library.records.ledger import STATE
from assetgen.library.records.observations import Observations, Observer

# No relative path starts like this, so a project and assetgen can move apart.
_IN_STOCK = "//stock/"


class Verdict(NamedTuple):
    changed: tuple[str, ...]
    """In words."""
    in_output: tuple[str, ...]
    """The files that were read from the library's own folder."""


class Dependencies:
    """One list for each folder that a build read from, stored under its hash.

    Bundles that read the same files share their lists, and a run checks each list once.
    """

    def __init__(self, out: Path, base: Path, observer: Observer) -> None:
        self._folder, self._base, self._observer = out / STATE / "reads", str(base), observer
        self._out = tuple(f"{each}{os.sep}" for each in (out.absolute(), os.path.realpath(out)))
        self._verdicts: dict[str, Verdict] = {}
        self._stored: dict[tuple[tuple[Read, str], ...], str] = {}

    def store(self, observations: Observations) -> list[str]:
        """The hashes for the bundle's record."""
        by_folder = defaultdict(list)
        for read, state in sorted(observations.items()):
            by_folder[read.path.rpartition(os.sep)[0]].append((read, state))
        return [self._store(tuple(each)) for each in by_folder.values()]

    def verdict(self, name: str) -> Verdict:
        if name not in self._verdicts:
            self._verdicts[name] = self._verdict(name)
        return self._verdicts[name]

    def keep_only(self, names: Iterable[str]) -> None:
        used = {f"{name}.json" for name in names}
        for file in list(self._folder.glob("*")):
            if file.name not in used:
                file.unlink()

    def _store(self, observed: tuple[tuple[Read, str], ...]) -> str:
        if observed not in self._stored:
            rows = [(read.kind, self._portable(read.path), state) for read, state in observed]
            # Unlike msgspec, json can spell a file name that is not valid Unicode.
            data = json.dumps(rows).encode()
            self._stored[observed] = name = _name_of(data)
            replace_file(self._folder / f"{name}.json", data)
        return self._stored[observed]

    def _verdict(self, name: str) -> Verdict:
        try:
            data = (self._folder / f"{name}.json").read_bytes()
        except OSError:
            data = b""
        rows = json.loads(data) if _name_of(data) == name else []
        if not rows or any(kind not in get_args(Kind) for kind, _, _ in rows):
            return Verdict(("the record of what it read",), ())
        changed, in_output = [], []
        for kind, path, state in rows:
            read = Read(kind, self._located(path))
            if self._observer[read] != state:
                words = path.replace(_IN_STOCK, "the stock ")
                changed.append("the working folder" if kind == "working folder" else words)
            if kind == "content" and read.path.startswith(self._out):
                in_output.append(read.path)
        return Verdict(tuple(changed), tuple(in_output))

    def _portable(self, path: str) -> str:
        if Path(path).is_relative_to(STOCK):
            return _IN_STOCK + Path(path).relative_to(STOCK).as_posix()
        return way(self._base, path)

    def _located(self, path: str) -> str:
        start = STOCK if path.startswith(_IN_STOCK) else self._base
        return os.path.normpath(os.path.join(start, path.removeprefix(_IN_STOCK)))  # noqa: PTH118


def way(start: Path | str, end: Path | str) -> str:
    """The relative path, which holds when both move together. Across drives there is none."""
    try:
        return os.path.relpath(end, start).replace(os.sep, "/")
    except ValueError:
        return Path(end).as_posix()


def _name_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
