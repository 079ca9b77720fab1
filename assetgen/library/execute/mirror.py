"""The user's folders as a cluster's worker has them: below one root, with only what jobs need.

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
from assetgen.core.errors import AssetgenError
from assetgen.library.job import Job, produce, watched
from assetgen.library.records.observations import observations_of


def place_of(path: Path | str) -> str:
    """Where an absolute path goes below the root."""
    anchor, *parts = Path(os.path.normpath(path)).parts
    return "/".join([re.sub(r"\W", "", anchor) or "root", *parts])


@dataclass(frozen=True)
class Shipment:
    """Files on their way to a mirror, by their places."""

    files: dict[str, bytes] = field(default_factory=dict)
    placeholders: list[str] = field(default_factory=list)
    """Empty files that complete a listing. A build that opens one is sent the real file."""
    folders: list[str] = field(default_factory=list)

    @classmethod
    def answering(cls, reads: Iterable[Read]) -> Self:
        """What makes each of these reads come out on a worker as it does here."""
        shipment = cls()
        for kind, text in reads:
            path = (found_as(Path(text)) if kind == "name" else None) or Path(text)
            if kind != "listing" and not path.is_dir():
                shipment.files[place_of(path)] = path.read_bytes()
                continue
            shipment.folders.append(place := place_of(path))
            for entry in entries_of(text) or () if kind == "listing" else ():
                into = shipment.folders if entry.endswith("/") else shipment.placeholders
                into.append(f"{place}/{entry}")
        return shipment

    def unpack(self, root: Path) -> None:
        """Other jobs may be reading the mirror, so each file appears whole."""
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


class Sighting(NamedTuple):
    """One of a worker's observations."""

    kind: Kind
    within: Literal["mirror", "stock", "machine"]
    path: str
    state: str


@dataclass(frozen=True)
class Attempt:
    """One build on a worker. It counts only if its sightings agree with the user's files."""

    packed: Packed | None = None
    error: str | None = None
    sightings: list[Sighting] = field(default_factory=list)


@dataclass(frozen=True)
class RemoteJob:
    """A job, and the places of the paths in it."""

    job: Job
    places: dict[str, str]
    folder: str
    """The place of the user's working folder."""
    anchors: dict[str, str]
    """The user's drives, by their places."""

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
            replace(job, settings=settings, input_sets=()),
            {path: place_of(path) for path in paths},
            place_of(Path.cwd()),
            {place_of(anchor): anchor for anchor in anchors},
        )

    def attempt(self, root: Path) -> Attempt:
        """Runs in a worker process, whose working folder is the mirror of the user's."""
        packed, error = None, None
        with watched() as reads:
            try:
                packed = self._whole(produce(self._below(root), reads), root)
            except AssetgenError as raised:
                error = self.as_at_home(str(raised), root)
            except Exception as raised:  # A missing file can surface as anything.
                error = self.as_at_home(f"{type(raised).__name__}: {raised}", root)
        # The recipe may have left it.
        os.chdir(root / self.folder)
        seen = observations_of(reads).items()
        return Attempt(packed, error, [_sighting(read, state, root) for read, state in seen])

    def at_home(self, sighting: Sighting) -> Read:
        """The same read on the user's machine."""
        kind, within, path, _ = sighting
        if within == "mirror":
            anchor, _, rest = path.partition("/")
            if anchor in self.anchors:
                return Read(kind, str(Path(self.anchors[anchor], rest)))
        return Read(kind, str(STOCK / path) if within == "stock" else path)

    def as_at_home(self, text: Any, root: Path) -> Any:
        """With the paths that the user knows."""
        drives = {f"{root / place}{os.sep}": anchor for place, anchor in self.anchors.items()}
        return _swapped(text, drives | {str(root / at): path for path, at in self.places.items()})

    def _below(self, root: Path) -> Job:
        moves = {path: str(root / place) for path, place in self.places.items()}
        project = moves[self.job.project]
        if self.job.project not in self.job.settings.values():
            del moves[self.job.project]
        settings = {key: _swapped(value, moves) for key, value in self.job.settings.items()}
        recipe = _swapped(self.job.recipe, moves)
        return replace(self.job, recipe=recipe, settings=settings, project=project)

    def _whole(self, packed: Packed, root: Path) -> Packed:
        """With no file left to be made piece by piece, which could not be sent."""
        origin = packed.manifest.origin
        origin.parameters = {key: self.as_at_home(v, root) for key, v in origin.parameters.items()}
        return replace(packed, files={name: packed.read(name) for name in packed.files})


def _is_absolute_path(text: str) -> bool:
    # A lone slash is more likely a separator.
    return Path(text).is_absolute() and bool(Path(text).name) and os.path.exists(text)  # noqa: PTH110


def _sighting(read: Read, state: str, root: Path) -> Sighting:
    path = Path(read.path)
    if path.is_relative_to(root):
        return Sighting(read.kind, "mirror", path.relative_to(root).as_posix(), state)
    if path.is_relative_to(STOCK):
        return Sighting(read.kind, "stock", path.relative_to(STOCK).as_posix(), state)
    return Sighting(read.kind, "machine", read.path, state)


def _swapped(value: Any, swaps: dict[str, str]) -> Any:
    if not (swaps and isinstance(value, str)):
        return value
    longest_first = sorted(swaps, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda found: swaps[found[0]], value)
