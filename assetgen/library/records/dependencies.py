"""Stores what each bundle's build read, and tells which of it has changed since."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from assetgen.authoring.folders import PACKAGE, STOCK
from assetgen.authoring.reads import Kind, Read
from assetgen.bundle.storage.store import replace_file
from assetgen.core.paths import relative_path
from assetgen.library.records.ledger import STATE
from assetgen.library.records.observations import Observations, Observer, short_hash

# No relative path starts like this, so a project and assetgen can move apart.
_IN_STOCK = "//stock/"
# No bundle's bytes depend on these. Stock recipes count one by one, like the user's.
_NOT_HASHED = {"__pycache__", "cli", "viewer", STOCK.name}


class ReadCheck(NamedTuple):
    """The result of comparing one stored list of reads with the files as they are now."""

    changed: tuple[str, ...]
    """What has changed, in words."""
    in_output: tuple[str, ...]
    """The files that were read from the library's own folder."""


class Dependencies:
    """Keeps one list of reads for each folder that a build read from, named by its hash.

    Bundles that read the same files share their lists, and a run checks each list once.
    """

    def __init__(self, out: Path, base: Path, observer: Observer) -> None:
        self._folder, self._base, self._observer = out / STATE / "reads", str(base), observer
        self._out = tuple(f"{each}{os.sep}" for each in (out.absolute(), os.path.realpath(out)))
        self._checks: dict[str, ReadCheck] = {}
        self._stored: dict[tuple[tuple[Read, str], ...], str] = {}

    def store(self, observations: Observations) -> list[str]:
        """Saves a build's reads, and returns the lists' hashes for the bundle's record."""
        by_folder = defaultdict(list)
        for read, state in sorted(observations.items()):
            by_folder[read.path.rpartition(os.sep)[0]].append((read, state))
        return [self._store(tuple(each)) for each in by_folder.values()]

    def check(self, name: str) -> ReadCheck:
        if name not in self._checks:
            self._checks[name] = self._check(name)
        return self._checks[name]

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
            self._stored[observed] = name = short_hash(data)
            replace_file(self._folder / f"{name}.json", data)
        return self._stored[observed]

    def _check(self, name: str) -> ReadCheck:
        try:
            data = (self._folder / f"{name}.json").read_bytes()
        except OSError:
            data = b""
        rows = json.loads(data) if short_hash(data) == name else []
        if not rows or any(kind not in get_args(Kind) for kind, _, _ in rows):
            return ReadCheck(("the record of what it read",), ())
        changed, in_output = [], []
        for kind, path, state in rows:
            read = Read(kind, self._located(path))
            if self._observer[read] != state:
                words = path.replace(_IN_STOCK, "the stock ")
                changed.append("the working folder" if kind == "working folder" else words)
            if kind == "content" and read.path.startswith(self._out):
                in_output.append(read.path)
        return ReadCheck(tuple(changed), tuple(in_output))

    def _portable(self, path: str) -> str:
        if Path(path).is_relative_to(STOCK):
            return _IN_STOCK + Path(path).relative_to(STOCK).as_posix()
        return relative_path(self._base, path)

    def _located(self, path: str) -> str:
        start = STOCK if path.startswith(_IN_STOCK) else self._base
        return os.path.normpath(os.path.join(start, path.removeprefix(_IN_STOCK)))  # noqa: PTH118


def tool_digest() -> str:
    """A hash of assetgen's code and NumPy's version, since either can change a bundle."""
    hashed = hashlib.sha256(np.__version__.encode())
    for folder, folders, names in os.walk(PACKAGE):
        folders[:] = sorted(set(folders) - _NOT_HASHED)
        for name in sorted(name for name in names if name[0] != "."):
            # A Path and a buffer for each of 700 files would triple the time.
            with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                hashed.update(file.read())
    return hashed.hexdigest()[:16]
