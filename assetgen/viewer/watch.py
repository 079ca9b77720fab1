"""Notices saved files."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from assetgen.authoring.reads import Read, Reads, entries_of, stamp_of


class Watch:
    def __init__(self) -> None:
        self._known: dict[Read, object] = {}
        self._seen: dict[Read, object] = {}

    def follow(self, reads: Reads, keep: bool = False) -> None:
        """Watches what a build read, from when it read it. `keep` also keeps the earlier files."""
        found = {
            read: _state(read, reads.stamps.__getitem__, reads.listings.get)
            for read in reads.stamps
            if read.kind != "working folder"
        }
        self._known = self._seen = (self._known if keep else {}) | found

    @classmethod
    def of(cls, files: Iterable[Path]) -> "Watch":
        watch, reads = cls(), Reads()
        for file in files:
            reads.add(Read("content", str(file)))
        watch.follow(reads)
        return watch

    def changed(self) -> bool:
        """Whether the files changed, once two polls agree: editors save in several steps."""
        earlier, self._seen = self._seen, _states(self._known)
        if self._seen != earlier or self._seen == self._known:
            return False
        self._known = self._seen
        return True


def _states(reads: Mapping[Read, object]) -> dict[Read, object]:
    return {read: _state(read, lambda each: stamp_of(each.path), entries_of) for read in reads}


def _state(read: Read, stamp: Callable[[Read], object], entries: Callable[[str], object]) -> object:
    if read.kind == "listing":
        return entries(read.path)
    return stamp(read) if read.kind == "content" else stamp(read) is not None
