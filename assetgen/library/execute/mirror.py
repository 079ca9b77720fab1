"""Copies the user's files that jobs need to a cluster's worker, below one root folder.

Relative paths and imports work there as they do at home.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any, Literal, NamedTuple, Self

from assetgen.authoring.folders import STOCK
from assetgen.authoring.project import found_as
from assetgen.authoring.reads import Kind, Read, entries_of
from assetgen.bundle.pack import Packed
from assetgen.bundle.runtime import Runtime
from assetgen.core.errors import AssetgenError
from assetgen.library.job import Job, produce, watched
from assetgen.library.records.observations import observations_of


def mirror_path(path: Path | str) -> str:
    """The path, relative to the mirror's root, for one of the user's absolute paths."""
    anchor, *parts = Path(os.path.normpath(path)).parts
    return "/".join([re.sub(r"\W", "", anchor) or "root", *parts])


@dataclass(frozen=True)
class FileBatch:
    """Files and folders to create in a mirror, by their paths in it."""

    files: dict[str, bytes] = field(default_factory=dict)
    placeholders: list[str] = field(default_factory=list)
    """Empty files that complete a listing. A build that opens one is sent the real file."""
    folders: list[str] = field(default_factory=list)

    @classmethod
    def answering(cls, reads: Iterable[Read]) -> Self:
        """The batch that makes these reads give the same results on a worker as here."""
        batch = cls()
        for kind, text in reads:
            path = (found_as(Path(text)) if kind == "name" else None) or Path(text)
            if kind != "listing" and not path.is_dir():
                batch.files[mirror_path(path)] = path.read_bytes()
                continue
            batch.folders.append(place := mirror_path(path))
            for entry in entries_of(text) or () if kind == "listing" else ():
                into = batch.folders if entry.endswith("/") else batch.placeholders
                into.append(f"{place}/{entry}")
        return batch

    def unpack(self, root: Path) -> None:
        """Writes the batch below `root`. Each file appears whole, as other jobs may read it."""
        for place in self.folders:
            (root / place).mkdir(parents=True, exist_ok=True)
        for place in self.placeholders:
            if not (root / place).exists():
                (root / place).touch()
        for place, data in self.files.items():
            path = root / place
            if not path.is_file() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                (root / ".arriving").write_bytes(data)
                (root / ".arriving").replace(path)


class RemoteRead(NamedTuple):
    """A path that a build on a cluster's worker read, and what it found there."""

    kind: Kind
    within: Literal["mirror", "stock", "machine"]
    path: str
    state: str


@dataclass(frozen=True)
class Attempt:
    """One build on a worker. It counts only if what it read matches the user's files."""

    packed: Packed | None = None
    error: str | None = None
    reads: list[RemoteRead] = field(default_factory=list)


@dataclass(frozen=True)
class RemoteJob:
    """A job for a cluster, with the mirror's path for each of the user's paths in it."""

    job: Job
    places: dict[str, str]
    folder: str
    """The user's working folder, in the mirror."""
    anchors: dict[str, str]
    """The user's drives, by their paths in the mirror."""

    @classmethod
    def of(cls, job: Job) -> Self:
        # As text, since a Windows path cannot be unpickled on Linux.
        settings = {
            key: str(value) if isinstance(value, PurePath) else value
            for key, value in job.settings.items()
        }
        texts = (each for each in (job.recipe, *settings.values()) if isinstance(each, str))
        named = [each for each in texts if _is_absolute_path(each)]
        paths = [*job.inputs, *named, job.project]
        anchors = {Path.cwd().anchor, *(Path(path).anchor for path in paths)}
        return cls(
            job.replace(settings=settings, input_sets=()),
            {path: mirror_path(path) for path in paths},
            mirror_path(Path.cwd()),
            {mirror_path(anchor): anchor for anchor in anchors},
        )

    def attempt(self, root: Path) -> Attempt:
        """Builds the job in a worker process, whose working folder mirrors the user's."""
        packed, error = None, None
        with watched() as reads:
            try:
                packed = self._sendable(produce(self._job_in_mirror(root), reads), root)
            except AssetgenError as raised:
                error = self.with_local_paths(str(raised), root)
            except Exception as raised:  # A missing file can surface as anything.
                error = self.with_local_paths(f"{type(raised).__name__}: {raised}", root)
        seen = observations_of(reads).items()
        return Attempt(packed, error, [_remote_read(read, state, root) for read, state in seen])

    def local_read(self, seen: RemoteRead) -> Read:
        """The same read on the user's machine."""
        kind, within, path, _ = seen
        if within == "mirror":
            anchor, _, rest = path.partition("/")
            if anchor in self.anchors:
                return Read(kind, str(Path(self.anchors[anchor], rest)))
        return Read(kind, str(STOCK / path) if within == "stock" else path)

    def with_local_paths(self, text: Any, root: Path) -> Any:
        """The text with the mirror's paths turned back into the user's own."""
        drives = {f"{root / place}{os.sep}": anchor for place, anchor in self.anchors.items()}
        return _swapped(text, drives | {str(root / at): path for path, at in self.places.items()})

    def _job_in_mirror(self, root: Path) -> Job:
        moves = {path: str(root / place) for path, place in self.places.items()}
        project = moves[self.job.project]
        if self.job.project not in self.job.settings.values():
            del moves[self.job.project]
        settings = {key: _swapped(value, moves) for key, value in self.job.settings.items()}
        recipe = _swapped(self.job.recipe, moves)
        return self.job.replace(recipe=recipe, settings=settings, project=project)

    def _sendable(self, packed: Packed, root: Path) -> Packed:
        """The bundle with its streamed files read into bytes, so that it can be pickled."""
        origin = packed.manifest.origin
        origin.parameters = {
            key: self.with_local_paths(v, root) for key, v in origin.parameters.items()
        }
        # Only the engines read the runtime description, and they have written their files.
        return replace(
            packed, files={name: packed.read(name) for name in packed.files}, runtime=Runtime()
        )


def _is_absolute_path(text: str) -> bool:
    # A lone slash is more likely a separator.
    return Path(text).is_absolute() and bool(Path(text).name) and os.path.exists(text)  # noqa: PTH110


def _remote_read(read: Read, state: str, root: Path) -> RemoteRead:
    path = Path(read.path)
    if path.is_relative_to(root):
        return RemoteRead(read.kind, "mirror", path.relative_to(root).as_posix(), state)
    if path.is_relative_to(STOCK):
        return RemoteRead(read.kind, "stock", path.relative_to(STOCK).as_posix(), state)
    return RemoteRead(read.kind, "machine", read.path, state)


def _swapped(value: Any, swaps: dict[str, str]) -> Any:
    if not (swaps and isinstance(value, str)):
        return value
    longest_first = sorted(swaps, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda found: swaps[found[0]], value)
