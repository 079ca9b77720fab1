"""What a build found at each path that it read, in a form that can be compared later."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from assetgen.authoring.project import found_as
from assetgen.authoring.reads import Read, Reads, Stamp, entries_of, stamp_of

Observations: TypeAlias = dict[Read, str]

ABSENT = ""
CHANGED_IN_BUILD = "changed during the build"
"""Equals no later observation, so the bundle is built again."""


def observe(read: Read) -> str:
    """The present state of a path that was read: a hash of a file or listing, or a word."""
    kind, path = read
    try:
        match kind:
            case "content":
                return _content(path, stamp_of(path))
            case "listing":
                return _listing(entries_of(path))
            case "existence":
                there = os.path.exists(path)  # noqa: PTH110
                return ("folder" if Path(path).is_dir() else "file") if there else ABSENT
            case "name":
                return found.name if (found := found_as(Path(path))) else ABSENT
            case "working folder":
                return "yes" if Path.cwd() == Path(path) else "no"
    except OSError:
        return ABSENT


def observations_of(reads: Reads) -> Observations:
    """The state of each path that a build read. Call it as soon as the build ends."""
    found = {}
    for read, then in reads.stamps.items():
        if read.kind == "listing":
            found[read] = _listing(reads.listings[read.path])
        elif read.kind == "content":
            state = observe(read)
            found[read] = state if stamp_of(read.path) == then else CHANGED_IN_BUILD
        elif read.kind != "existence" or Read("content", read.path) not in reads.stamps:
            state = observe(read)
            found[read] = state if bool(stamp_of(read.path)) == bool(then) else CHANGED_IN_BUILD
    return found


def files_among(observations: Observations) -> list[str]:
    return [read.path for read, state in observations.items() if state and read.kind == "content"]


class Observer(dict[Read, str]):
    """Caches `observe`, so that a path is looked at once however many assets read it."""

    def __missing__(self, read: Read) -> str:
        # A stamp would do no better than a fresh hash here, and on Windows can miss an edit.
        self[read] = _hashed(read.path) if read.kind == "content" else observe(read)
        return self[read]


@lru_cache(1 << 14)
def _content(path: str, stamp: Stamp | None) -> str:
    return _hashed(path)


def _hashed(path: str) -> str:
    try:
        # A pipe would wait for a writer.
        if not Path(path).is_file():
            return ABSENT
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError:
        return ABSENT


def _listing(entries: list[str] | None) -> str:
    return ABSENT if entries is None else short_hash(entries)


def short_hash(value: object) -> str:
    """Sixteen hex digits that identify some bytes, or a plain Python value."""
    data = value if isinstance(value, bytes) else ascii(value).encode()
    return hashlib.sha256(data).hexdigest()[:16]
